"""A file to import: what it holds decides how it is read, whatever it is called."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from scorekeeper.exchange.game_record import FileContents
from scorekeeper.exchange.import_options import ImportOptions
from scorekeeper.exchange.json.reader import read_export
from scorekeeper.exchange.spreadsheet.columns import score_columns
from scorekeeper.exchange.spreadsheet.grid import Grid
from scorekeeper.exchange.spreadsheet.reader import Spreadsheet
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.parsing.text import DecodedText, decode
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.wording.language import say

LARGEST_IMPORT = 20 * 2**20
TOO_LARGE = Phrase("That file is too large: the limit is {mb} MB.", mb=LARGEST_IMPORT // 2**20)

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A comment or a code fence above JSON should be refused as bad JSON, not as a spreadsheet with no headings.
_JSON = re.compile(r'\s*+(?:(?://|#|```).*+\s*+){0,9}(?:\{|\[\s*[{\]"])')


def read_games(
    content: bytes, options: ImportOptions, house_rules: Sequence[RuleSet], now: datetime
) -> FileContents:
    decoded = _decoded(content)
    if _JSON.match(decoded.text):
        contents = read_export(decoded.text)
    else:
        contents = Spreadsheet(decoded.text, options, house_rules, now).contents()
    if warning := decoded.warning():
        contents.remarks.append(say(warning))
    return contents


def columns_to_choose(content: bytes) -> list[str] | None:
    """The columns that may hold scores; None where the file is not a spreadsheet."""
    with suppress(InputError):
        if not _JSON.match(text := _decoded(content).text):
            return score_columns(Grid.find(text).header.cells)
    return None


def _decoded(content: bytes) -> DecodedText:
    if len(content) > LARGEST_IMPORT:
        raise InputError(TOO_LARGE)
    if content.startswith(_WORKBOOKS):
        raise InputError(Phrase("Save this spreadsheet as CSV, and import that file."))
    text, encoding = decode(content)
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise InputError(Phrase("This file is empty."))
    return DecodedText(text, encoding)

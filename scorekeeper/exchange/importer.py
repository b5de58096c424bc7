"""A file to import: what it holds decides how it is read, whatever it is called."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from scorekeeper.exchange.game_record import ParsedImport
from scorekeeper.exchange.import_options import ImportOptions
from scorekeeper.exchange.json.reader import read_export
from scorekeeper.exchange.spreadsheet.formats.bg_stats import is_bg_stats, read_bg_stats
from scorekeeper.exchange.spreadsheet.formats.delimited import read_delimited
from scorekeeper.exchange.spreadsheet.grid import Worksheet
from scorekeeper.exchange.spreadsheet.preview import Preview
from scorekeeper.exchange.spreadsheet.reader import Spreadsheet
from scorekeeper.parsing.json_documents import read_json
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.parsing.text import decode
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.wording.language import say

LARGEST_IMPORT = 20 * 2**20
TOO_LARGE = Phrase("That file is too large: the limit is {mb} MB.", mb=LARGEST_IMPORT // 2**20)

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EMPTY = Phrase("This file is empty.")
# A comment or a code fence above JSON should be refused as bad JSON, not as a spreadsheet with no headings.
_JSON = re.compile(r'\s*+(?:(?://|#|```).*+\s*+){0,9}(?:\{|\[\s*[{\]"])')


@dataclass
class _File:
    #: None for Scorekeeper's own JSON, which is the `text`.
    sheets: list[Worksheet] | None
    text: str = ""
    remarks: list[str] = field(default_factory=list)


def read_games(
    content: bytes, options: ImportOptions, house_rules: Sequence[RuleSet], now: datetime
) -> ParsedImport:
    file = _opened(content)
    if file.sheets is None:
        contents = read_export(file.text)
    else:
        contents = Spreadsheet(file.sheets, options, house_rules, now).contents()
    contents.remarks.extend(file.remarks)
    return contents


def preview_of(content: bytes, options: ImportOptions, fault: BaseException | None) -> Preview | None:
    """The grid and its roles. None for a file that has no grid, or cannot be opened."""
    with suppress(InputError):
        if sheets := _opened(content).sheets:
            return Preview.of(sheets, options, fault)
    return None


def _opened(content: bytes) -> _File:
    if len(content) > LARGEST_IMPORT:
        raise InputError(TOO_LARGE)
    file = _opened_as_workbook(content) if content.startswith(_WORKBOOKS) else _opened_as_text(content)
    if file.sheets is not None:
        file.sheets = [sheet for sheet in file.sheets if sheet.rows]
        if not file.sheets:
            raise InputError(_EMPTY)
    return file


def _opened_as_workbook(content: bytes) -> _File:
    # Imported here: nothing else should wait for its libraries, and the phone edition goes without them.
    try:
        from scorekeeper.exchange.spreadsheet.formats.workbook import read_workbook
    except ModuleNotFoundError:
        reason = Phrase(
            "Excel and LibreOffice files cannot be opened here. Save each sheet as CSV, and import that."
        )
        raise InputError(reason) from None
    return _File(read_workbook(content))


def _opened_as_text(content: bytes) -> _File:
    decoded = decode(content)
    text = decoded.text.lstrip("\ufeff")
    remarks = [say(warning)] if (warning := decoded.warning()) else []
    if not _JSON.match(text):
        return _File([read_delimited(text)], remarks=remarks)
    if '"plays"' in text and is_bg_stats(document := read_json(text)):
        sheets, left_out = read_bg_stats(document)
        return _File(sheets, remarks=remarks + left_out)
    return _File(None, text, remarks)

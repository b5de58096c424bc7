"""The flags that say how a spreadsheet is read, and what the command does with a question."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scorekeeper.exchange.import_options import (
    AmbiguousFile,
    ColumnRole,
    ImportOptions,
    OpenQuestion,
    RowRole,
)
from scorekeeper.exchange.import_report import ImportReport
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.wording.language import _, say

_FLAGS = {
    "total": "--total COLUMN [--total COLUMN …] | --column COLUMN=ROLE",
    "dates": "--dates day-first | --dates month-first",
    "decimal": "--decimal point | --decimal comma",
    "scores": "--scores rounds | --scores running | --scores final",
    "rounds": "--rounds N | --rounds 0",
}


def with_layout_flags(choices: ImportOptions, options: Namespace) -> ImportOptions:
    return replace(
        choices,
        scores=options.scores,
        rounds=options.game_length,
        names=options.names,
        columns={name: ColumnRole(role) for name, role in options.column},
        rows={(None, int(number)): RowRole(role) for number, role in options.row},
        heading_row=options.heading_row,
        transpose=options.transpose,
        sheets=tuple(options.sheet),
    )


def run_without_asking(run: Callable[[ImportOptions], ImportReport], choices: ImportOptions) -> ImportReport:
    """A question that has a likely answer gets it, with a warning. Any other stops the import."""
    while True:
        try:
            return run(choices)
        except OpenQuestion as question:
            answer: dict[str, Any] = {question.field: question.assumed}
            choices = replace(choices, **answer)
            print(_warning(question), file=sys.stderr)
        except AmbiguousFile as error:
            advice = Phrase(
                "{reason}\nSettle it with: {flags}", reason=error.reason, flags=_FLAGS[error.field]
            )
            raise InputError(advice) from None


def _warning(question: OpenQuestion) -> str:
    assumed = f"--{question.field} {question.assumed}"
    return _(
        "Warning: {reason}\nIt is read as with {assumed}. The choices are: {flags}",
        reason=say(question.reason),
        assumed=assumed,
        flags=_FLAGS[question.field],
    )

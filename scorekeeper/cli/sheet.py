"""`scorekeeper sheet`: paper that needs no game."""

import os
from argparse import Namespace
from contextlib import closing

from scorekeeper.cli.errors import CommandError
from scorekeeper.cli.files import rules_from, write_file
from scorekeeper.sheets import (
    NoPango,
    PdfPrinter,
    PrintFailed,
    PrintOptions,
    blank_sheet,
    pango_advice,
    rules_card,
)
from scorekeeper.sheets.defaults import customary_paper, usual_players
from scorekeeper.wording.language import _, language, say


def sheet(options: Namespace) -> None:
    rules, sides = rules_from(options.rules), options.sides
    players = options.players or usual_players(sides)
    if players < sides:
        raise CommandError(_("There cannot be more sides than players."))
    customs = [os.environ.get(name, "") for name in ("LC_ALL", "LC_PAPER", "LANG")]
    layout = PrintOptions(
        options.paper or customary_paper([*customs, language()]), options.large, options.copies
    )
    page = (
        rules_card(rules, players, players == sides, layout)
        if options.card
        else blank_sheet(rules, sides, players, layout)
    )
    with closing(PdfPrinter()) as printer:
        try:
            write_file(options.output, printer.pdf(page))
        except NoPango:
            raise CommandError(pango_advice()) from None
        except PrintFailed as error:
            raise CommandError(say(error.reason)) from None

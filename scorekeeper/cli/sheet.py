"""`scorekeeper sheet`: paper that needs no game."""

import os
from argparse import Namespace
from contextlib import closing

from scorekeeper.cli.errors import Failure
from scorekeeper.cli.files import rules_from, write_file
from scorekeeper.sheets import Layout, NoPango, Printer, PrintFailed, blank_sheet, pango_advice, rules_card
from scorekeeper.sheets.defaults import customary_paper, usual_players
from scorekeeper.wording.language import _, language, say


def sheet(options: Namespace) -> None:
    rules, sides = rules_from(options.rules), options.sides
    players = options.players or usual_players(sides)
    if players < sides:
        raise Failure(_("There cannot be more sides than players."))
    customs = [os.environ.get(name, "") for name in ("LC_ALL", "LC_PAPER", "LANG")]
    layout = Layout(options.paper or customary_paper([*customs, language()]), options.large, options.copies)
    page = (
        rules_card(rules, players, players == sides, layout)
        if options.card
        else blank_sheet(rules, sides, players, layout)
    )
    with closing(Printer()) as printer:
        try:
            write_file(options.output, printer.pdf(page))
        except NoPango:
            raise Failure(pango_advice()) from None
        except PrintFailed as fault:
            raise Failure(say(fault.reason)) from None

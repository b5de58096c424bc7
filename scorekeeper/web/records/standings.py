"""The group's standings and records, on the screen and on paper."""

from datetime import date

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.record_book import StandingsFilters, StandingsView
from scorekeeper.sheets import Sheet
from scorekeeper.sheets.standings import standings_sheet
from scorekeeper.web import browser_session
from scorekeeper.web.context import services
from scorekeeper.web.forms.fields import ChoiceField
from scorekeeper.web.paper.responses import layout_asked, pdf_or_page, query_asked, sheet_page
from scorekeeper.web.records.forms import DateRangeForm
from scorekeeper.wording.games.record_book import span_name
from scorekeeper.wording.language import _, ngettext
from scorekeeper.wording.names import rules_name

blueprint = Blueprint("standings", __name__, url_prefix="/h/<key>")


@blueprint.get("/standings")
def show(key: str) -> ResponseReturnValue:
    choices, form, book = _asked(key)
    browser_session.remember_group(key)
    page = render_template(
        "records/standings.html",
        key=key,
        form=form,
        years=choices.years,
        book=book,
        rules=_rules(choices, book),
        player=request.args.get("player", "").strip(),
    )
    return page, 400 if form.errors else 200


@blueprint.get("/standings/sheet")
def page(key: str) -> ResponseReturnValue:
    choices, form, book = _asked(key)
    if form.errors:
        return show(key)
    return sheet_page(_sheet(choices, form, book), url_for(".show", key=key) + query_asked())


@blueprint.get("/standings/sheet.pdf")
def pdf(key: str) -> ResponseReturnValue:
    choices, form, book = _asked(key)
    if form.errors:
        return show(key)
    return pdf_or_page(_sheet(choices, form, book), date.today(), url_for(".show", key=key) + query_asked())


def _asked(key: str) -> tuple[StandingsFilters, DateRangeForm, StandingsView]:
    choices = services().record_book.choices(key)
    # Two sets can have one name, as when house rules were edited. The count tells them apart.
    options = {
        fingerprint: ngettext("{rules} ({n} game)", "{rules} ({n} games)", games, rules=rules_name(rules))
        for fingerprint, (rules, games) in choices.rules.items()
    }
    form = DateRangeForm.build(rules=ChoiceField(_("Rules"), {"": _("Any rules")} | options))
    return choices, form, services().record_book.read(key, form.span(), form.rules.value or "")


def _rules(choices: StandingsFilters, book: StandingsView) -> str:
    """The name of the rules, where all the games counted had the same ones."""
    played = [choices.rules.get(fingerprint) for fingerprint in book.standings.rules]
    return rules_name(played[0][0]) if len(played) == 1 and played[0] else ""


def _sheet(choices: StandingsFilters, form: DateRangeForm, book: StandingsView) -> Sheet:
    games = {game_id: (opened.game.table, opened.played_on) for game_id, opened in book.games.items()}
    span = span_name(form.span().first, form.span().last)
    return standings_sheet(book.standings, games, span, _rules(choices, book), layout_asked().paper)

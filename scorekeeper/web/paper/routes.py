"""Printing: the choices, and each sheet as a PDF and as a page for the browser to print."""

from datetime import date

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.context import services
from scorekeeper.web.paper.form import PaperForm
from scorekeeper.web.paper.responses import pdf_or_page, requested_query, sheet_page
from scorekeeper.web.rules.rule_choices import offered_rules

blueprint = Blueprint("paper", __name__)


@blueprint.get("/print")
@blueprint.get("/g/<key>/print")
def choose(key: str | None = None) -> ResponseReturnValue:
    return _choices(_form(key))


@blueprint.get("/sheet")
@blueprint.get("/g/<key>/sheet")
def page(key: str | None = None) -> ResponseReturnValue:
    form = _form(key)
    if not form.validate():
        return _choices(form)
    return sheet_page(form.sheet(), *_ways_back(key))


@blueprint.get("/sheet.pdf")
@blueprint.get("/g/<key>/sheet.pdf")
def pdf(key: str | None = None) -> ResponseReturnValue:
    form = _form(key)
    if not form.validate():
        return _choices(form)
    return pdf_or_page(form.sheet(), form.opened.played_on if form.opened else date.today(), *_ways_back(key))


def _ways_back(key: str | None) -> tuple[str, str]:
    """Where Back leads from a sheet, and where its choices are changed if that is somewhere else."""
    choices = url_for(".choose", key=key) + requested_query()
    return (url_for("scoreboard.show", key=key), choices) if key else (choices, "")


def _form(key: str | None) -> PaperForm:
    return PaperForm.build(services().games.open(key), {}) if key else PaperForm.build(None, offered_rules())


def _choices(form: PaperForm) -> ResponseReturnValue:
    key = form.opened.key if form.opened else None
    return render_template("paper/options.html", form=form, key=key), 400 if form.errors else 200

"""Printing: the choices, and each sheet as a PDF and as a page for the browser to print."""

from datetime import date

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.context import services
from scorekeeper.web.forms.paper import PaperForm
from scorekeeper.web.printing import pdf_or_page
from scorekeeper.web.rule_choices import offered_rules

pages = Blueprint("paper", __name__)


@pages.get("/print")
@pages.get("/g/<key>/print")
def choose(key: str | None = None) -> ResponseReturnValue:
    return _choices(_form(key))


@pages.get("/sheet")
@pages.get("/g/<key>/sheet")
def page(key: str | None = None) -> ResponseReturnValue:
    form = _form(key)
    if not form.validate():
        return _choices(form)
    back = url_for("scoreboard.show", key=key) if key else url_for(".choose")
    return render_template("sheet.html", sheet=form.sheet(), back=back)


@pages.get("/sheet.pdf")
@pages.get("/g/<key>/sheet.pdf")
def pdf(key: str | None = None) -> ResponseReturnValue:
    form = _form(key)
    if not form.validate():
        return _choices(form)
    return pdf_or_page(form.sheet(), form.opened.played_on if form.opened else date.today())


def _form(key: str | None) -> PaperForm:
    return PaperForm.build(services().games.open(key), {}) if key else PaperForm.build(None, offered_rules())


def _choices(form: PaperForm) -> ResponseReturnValue:
    key = form.opened.key if form.opened else None
    return render_template("print.html", form=form, key=key), 400 if form.errors else 200

"""A sheet as an HTTP response."""

from datetime import date

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.rules.shapes import OneOf
from scorekeeper.services.paper import customary_paper
from scorekeeper.sheets import PAPERS, Layout, NoPango, Sheet
from scorekeeper.web.context import context
from scorekeeper.wording.language import LANGUAGES, language


def readers_paper() -> str:
    return customary_paper([*request.accept_languages.values(), language()])


def layout_asked() -> Layout:
    """The API's `?paper=`. A `?lang=` that cannot be given is refused here too, not printed in English."""
    OneOf(list(LANGUAGES)).read_at("lang", request.args.get("lang") or language())
    return Layout(OneOf(PAPERS).read_at("paper", request.args.get("paper") or readers_paper()))


def pdf_response(sheet: Sheet, day: date) -> Response:
    headers = {"Content-Disposition": f'inline; filename="scorekeeper-{day.isoformat()}.pdf"'}
    with context().throttle.pdf():
        return Response(context().printer.pdf(sheet), mimetype="application/pdf", headers=headers)


def pdf_or_page(sheet: Sheet, day: date) -> ResponseReturnValue:
    """For a `sheet.pdf` address. Without Pango it leads to the same sheet for the browser to print."""
    try:
        return pdf_response(sheet, day)
    except NoPango:
        return redirect(request.full_path.replace("sheet.pdf", "sheet", 1))

"""A sheet as an HTTP response."""

from datetime import date

from flask import Response, request

from scorekeeper.rules.shapes import OneOf
from scorekeeper.services.paper import customary_paper
from scorekeeper.sheets import PAPERS, Layout, Sheet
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

from datetime import date

import pytest

from scorekeeper.hosts.server.pdf_printer import PdfPrinter
from scorekeeper.web.app import create_app
from scorekeeper.web.host import Host
from tests.games import AWKWARD_NAMES, REFERENCE_ROUND, pdf_text
from tests.web.visitor import Visitor

AWKWARD_SIDES = [{"players": [name]} for name in AWKWARD_NAMES]


@pytest.mark.usefixtures("pango")
def test_the_scoreboard_prints_its_game_without_its_key(visitor):
    game = visitor.open_game(rounds=[REFERENCE_ROUND])
    text = pdf_text(visitor.follow("Print the score sheet").follow("Open as a PDF").response.data)
    assert all(said in text for said in ("2,165", "495", "Inês"))
    assert game["key"] not in text


@pytest.mark.usefixtures("pango")
def test_a_blank_sheet_needs_no_game(visitor):
    visitor.open("/").follow("Print score sheets").press("See it and print", rules="remastered")
    assert "700" in visitor.text("table")
    visitor.follow("Open as a PDF")
    assert "700" in pdf_text(visitor.response.data)


def test_too_many_copies_are_refused_by_their_field(visitor):
    assert visitor.open("/print").press("See it and print", copies=5000).status == 400
    assert (visitor.value("copies"), bool(visitor.text("#copies-error"))) == ("5000", True)


def test_without_pango_print_opens_the_browsers_version(services, no_pango, monkeypatch):
    monkeypatch.syspath_prepend(no_pango["PYTHONPATH"])
    visitor = Visitor(create_app(services, Host(printer=PdfPrinter())))
    game = visitor.open_game(rounds=[REFERENCE_ROUND])
    assert "2,165" in visitor.follow("Print the score sheet").follow("Open as a PDF").text("table")
    assert "cannot make PDFs" in visitor.text("[role=alert]")
    assert visitor.follow("Back").url == f"/g/{game['key']}"
    refused = visitor.client.get(f"/api/v1/games/{game['key']}/sheet.pdf")
    assert refused.status_code == 503
    assert "Pango" in refused.json["error"]["message"]


@pytest.mark.parametrize("page", ["", "/rounds/1", "/rounds/1/sides/0", "/history", "/sheet"])
def test_names_come_out_as_typed_on_every_page(visitor, page):
    visitor.open_game(sides=AWKWARD_SIDES, rounds=[[] if "sides" in page else [{}] * 4])
    visitor.open(visitor.url + page)
    assert [name for name in AWKWARD_NAMES if name not in visitor.text()] == []
    assert "<b>Bo" not in visitor.response.text


@pytest.mark.usefixtures("pango")
def test_names_typed_in_the_form_come_out_as_typed_in_the_pdf(visitor):
    typed = {f"player_{seat}": name for seat, name in enumerate(AWKWARD_NAMES)}
    visitor.open("/new").press("Start the game", **typed).follow("Print the score sheet")
    text = pdf_text(visitor.follow("Open as a PDF").response.data).replace(" ", "")
    assert [name for name in AWKWARD_NAMES if name.replace(" ", "") not in text] == []


@pytest.mark.usefixtures("pango")
def test_a_games_note_is_on_the_page_and_in_the_pdf(visitor, services):
    game, note = visitor.open_game(), "At <b>Gran’s</b>"
    services.past_games.describe(game["key"], date(2026, 3, 14), note)
    assert note in visitor.open(f"/g/{game['key']}/sheet").text()
    assert note in pdf_text(visitor.follow("Open as a PDF").response.data)
    assert note in pdf_text(visitor.client.get(f"/api/v1/games/{game['key']}/sheet.pdf").data)


def test_a_pdf_that_cannot_be_made_leads_to_the_same_sheet_with_the_reason(visitor):
    visitor.open("/sheet.pdf?sides=12&copies=20")
    assert visitor.status == 503
    assert "too many pages" in visitor.text("[role=alert]")
    assert len(visitor.all(".paper-copy")) == 20


def test_the_choices_are_kept_on_the_way_back_from_a_sheet(visitor):
    visitor.open("/print").press("See it and print", rules="canasta", copies=3).follow("Back")
    assert (visitor.value("rules"), visitor.value("copies")) == ("canasta", "3")
    visitor.open(f"/g/{visitor.open_game()['key']}/sheet?paper=a4").follow("Paper, large print and copies")
    assert visitor.value("paper") == "a4"

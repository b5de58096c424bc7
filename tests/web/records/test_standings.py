"""The standings, the chart and the recap, as pages and on paper."""

from datetime import date
from io import BytesIO
from urllib.parse import unquote

import pytest
from pypdf import PdfReader

from tests.games import AWKWARD_NAMES, REFERENCE_ROUND, pdf_text
from tests.ledger.playing import new_game, put
from tests.stats.season import ended, store


@pytest.fixture
def group(services):
    return services.groups.home_key()


def test_standings_begin_with_the_first_finished_game(services, visitor, group):
    store(services, group, new_game())
    assert "Finish a game" in visitor.open(f"/h/{group}").follow("Standings and records").text(".empty")


def test_mixed_rules_are_said_until_one_set_or_one_year_is_chosen(services, visitor, group):
    store(services, group, ended(["Ana"], ["Bo"]), date(2025, 12, 31))
    store(services, group, ended(["Ana"], ["Bo"], rounds=[(100, 100)], rules="family"), date(2026, 1, 1))
    visitor.open(f"/h/{group}/standings")
    assert visitor.text("#players .first") == "1 Ana 1 win 2 games · 1 tie Average 300"
    assert "mix 2 sets of rules" in visitor.text()
    assert "mix 2 sets of rules" in visitor.client.get(f"/h/{group}/standings/sheet").text
    visitor.press("Show the standings", rules=visitor.all("#rules input")[1].get("value"))
    assert "Average 100" in visitor.text("#players")
    assert "mix" not in visitor.text()
    assert "Average 500" in visitor.open(f"/h/{group}/standings").follow("2025").text("#players")
    assert "2025 1 finished game" in visitor.follow("Print the standings").text()


def test_choosing_a_player_shows_only_their_partners_and_rivals(services, visitor, group):
    store(services, group, ended(["Ana", "Bo"], ["Cy", "Di"]))
    visitor.open(f"/h/{group}/standings?player=di")
    assert visitor.text("#partnerships .name") == "Cy and Di"
    assert visitor.text("#rivalries li") == "Ana 1 Di 0 Bo 1 Di 0"


@pytest.mark.parametrize("page", ["standings", "standings/sheet", "standings/sheet.pdf", "games"])
def test_a_date_that_cannot_be_read_is_named(services, visitor, group, page):
    store(services, group, ended(["Ana"], ["Bo"]))
    assert visitor.open(f"/h/{group}/{page}?first=soon").status == 400
    assert "whole year" in visitor.text("#first-error")


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_large_club_with_long_names_prints_on_one_page(services, client, group, pango, paper):
    names = [*AWKWARD_NAMES[:3], *(f"{n} {'Wilhelmina ' * 8}" for n in range(21))]
    for n, rules in enumerate(["classic", "family"] * 3):
        game = ended(
            names[4 * n : 4 * n + 2], names[4 * n + 2 : 4 * n + 4], rounds=[(0, 9), (90, 0)], rules=rules
        )
        store(services, group, put(game, 2, 0, {"adjustment": 900, "red_threes_held": 1}, override="Agreed"))
    asked = f"paper={paper}&first=2020-09-30&last=2026-12-30"
    pdf = client.get(f"/h/{group}/standings/sheet.pdf?{asked}").data
    assert len(PdfReader(BytesIO(pdf)).pages) == 1
    for words in ("<b>Bo</b>", "Head to head", "Biggest comeback", "Most red threes", "cut short"):
        assert words in pdf_text(pdf)


@pytest.mark.parametrize("sides", [2, 4, 5, 12])
def test_the_chart_has_a_line_for_each_side_and_its_figures_as_a_table(services, visitor, group, sides):
    game = ended(*([f"P{n}"] for n in range(sides)), rounds=[range(sides), [1000] * sides])
    visitor.open(f"/g/{store(services, group, game)}")
    assert len(visitor.all("#chart .series polyline")) == sides
    assert visitor.text("#chart tr:last-child td") == " ".join(f"1,{n:03}" for n in range(sides))


def test_a_watcher_can_share_the_recap_and_it_holds_no_key(visitor):
    game = visitor.open_game(rounds=[REFERENCE_ROUND[::-1], *[REFERENCE_ROUND] * 3])
    visitor.open(f"/g/{game['watch_key']}")
    assert "Clean books × 7 3,500" in visitor.text("#recap .panel:first-child")
    text = visitor.follow("Share the recap").all("textarea")[0].text
    assert "A win for Ana and Bo by 3,340\nThe win came from 1,670 behind.\n\nAna and Bo: 6,990\n" in text
    assert "Best round: 2,165, in round 2." in text
    assert game["watch_key"] not in text
    assert unquote(visitor.all("a[href^=sms]")[0].get("href").partition("body=")[2]) == text

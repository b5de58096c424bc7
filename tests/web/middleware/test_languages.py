import pytest

from tests.games import REFERENCE_ROUND, pdf_text


def language(visitor):
    return visitor.all("html")[0].get("lang")


@pytest.mark.parametrize(
    ("browser", "code"),
    [("pt-BR,pt;q=0.9,en;q=0.8", "pt"), ("fr,es-MX;q=0.8,en;q=0.5", "es"), ("de", "en"), ("*", "en")],
)
def test_a_phone_follows_its_browser(visitor, browser, code):
    assert language(visitor.open("/", headers={"Accept-Language": browser})) == code


def test_the_switch_is_remembered_and_one_table_can_use_two_languages(visitor, other_visitor):
    game = visitor.open_game(rounds=[REFERENCE_ROUND])
    visitor.follow("Español")
    assert visitor.url == f"/g/{game['key']}"
    assert "Ronda 2 de 4" in visitor.text()
    assert "2.165" in visitor.text()
    assert "Round 2 of 4" in other_visitor.open(visitor.url).text()
    assert language(visitor.open("/", headers={"Accept-Language": "en"})) == "es"


def test_the_switch_keeps_the_rest_of_the_address(visitor):
    assert visitor.open("/rules?rules=canasta").follow("Português").url == "/rules?rules=canasta"


def test_the_api_speaks_the_language_asked_for_whatever_the_phone_chose(visitor):
    game = visitor.open_game(rounds=[REFERENCE_ROUND])
    visitor.follow("Español")
    for query, label in (("", "Clean books"), ("?lang=pt", "Canastras limpas")):
        read = visitor.client.get(f"/api/v1/games/{game['key']}{query}").json
        assert read["rounds"][0]["sides"][0]["lines"][0]["label"] == label


def test_the_sheet_is_printed_in_the_language_asked_for(visitor, pango):
    game = visitor.open_game(rounds=[REFERENCE_ROUND])
    text = pdf_text(visitor.client.get(f"/api/v1/games/{game['key']}/sheet.pdf?lang=pt").data)
    assert "Mão e Pé" in text
    assert "2.165" in text


def test_the_sample_game_is_half_played_and_stays_out_of_the_group(visitor, services):
    key = services.groups.home_key()
    sample = visitor.open(f"/h/{key}").press("Try a sample game").game()
    assert (sample["totals"], sample["next"]["round"]) == ([5680, 5370], 3)
    assert [side["problems"] for played in sample["rounds"] for side in played["sides"]] == [[]] * 4
    assert services.groups.games(key, 10) == []

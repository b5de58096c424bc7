import pytest

from tests.games import REFERENCE_ROUND

ASK = "Ask the referee"


def test_a_verdict_gives_the_reason_the_rule_and_the_smallest_fix(visitor):
    visitor.open("/referee").press(ASK, cards="9, 9, 9, 2, joker")
    assert "No A meld of 5 cards may hold 1 wild. This has 2. To fix it: 1 more natural." in visitor.text(
        "#verdict"
    )
    assert "twice as many naturals" in visitor.text("#explanation")


@pytest.mark.parametrize(
    ("question", "typed", "verdict"),
    [
        ("meld", {"cards": "5xK 2 2"}, "Yes Round 1. A dirty book: 90 in cards."),
        ("add", {"meld": "7xA", "cards": "A"}, "No That book is closed."),
        ("opening", {"melds": "K K K\r\n4 4 4"}, "Round 1 needs 50: 5 more. To fix it: 5 more points."),
        ("best_opening", {"hand": "K K 2 2 4 4 4"}, "Yes Round 1. You can lay 55 and spend 1 wild."),
        ("pickup", {"top": "K", "hand": "K K"}, "No You have not opened"),
        ("pickup", {"top": "K", "hand": "K K", "opened": "y"}, "Yes Round 1. Take 7 cards."),
        ("pickup", {"top": "K", "hand": "K K", "table": "5xK"}, "No There is no room"),
        (
            "go_out",
            {"books_clean": 2, "books_dirty": 1},
            "No Missing: 2 dirty books: 1 more to make · 1 wild book",
        ),
    ],
)
def test_every_question_is_answered_without_a_script(visitor, question, typed, verdict):
    assert verdict in visitor.open(f"/referee/{question}").press(ASK, **typed).text("#verdict")


def test_with_no_game_the_rules_and_the_round_are_chosen_and_follow_to_the_next_question(visitor):
    visitor.open("/referee").press(ASK, rules="remastered", round=2, cards="4x8 2 2 2")
    assert "Yes" in visitor.text("#verdict")
    assert "Round 2 needs 90" in visitor.follow("Open").press(ASK, melds="A A A").text("#verdict")


def test_in_a_game_its_rules_and_round_are_filled_in(visitor):
    visitor.open_game(rounds=[REFERENCE_ROUND])
    visitor.follow("?Referee").follow("Open").press(ASK, melds="A A A\n2 2 2")
    assert "no melds of wilds alone" in visitor.text("#verdict")
    assert "round 2" in visitor.text()


def test_where_the_minimum_goes_by_score_each_side_is_held_to_its_own(visitor):
    game = visitor.open_game("canasta", rounds=[[{"adjustment": 1500}, {"adjustment": -5}]])
    visitor.open(f"/g/{game['watch_key']}/referee/opening")
    assert "the minimum is 90: 75 more" in visitor.press(ASK, melds="4 4 4", side=0).text("#verdict")
    assert "Yes" in visitor.press(ASK, side=1).text("#verdict")
    assert f"Round 2, {visitor.text('#side [selected]')}." in visitor.text("#verdict")


def test_a_lone_player_among_teams_is_not_asked_about_a_partner(visitor):
    game = visitor.open_game("classic", [{"players": ["Ana", "Bo"]}, {"players": ["Cy"]}])
    visitor.open(f"/g/{game['key']}/referee/go_out?side=1")
    visitor.press(ASK, books_clean=2, books_dirty=2, books_wild=1, in_foot="y")
    assert "Yes" in visitor.text("#verdict")
    assert "partner" not in visitor.text("#verdict, .checklist").lower()


def test_an_unknown_card_is_named_and_what_was_typed_is_kept(visitor):
    visitor.open("/referee").press(ASK, cards="K K <b>")
    assert (visitor.status, visitor.value("cards")) == (400, "K K <b>")
    assert "“<B>” is not a card" in visitor.text(".alert")


def test_a_hand_is_stored_nowhere(visitor, services):
    game = visitor.open_game()
    before = services.store.path.read_bytes()
    visitor.open(f"/g/{game['key']}/referee/best_opening").press(ASK, hand="Q Q Q JK")
    assert "Yes" in visitor.text("#verdict")
    assert "JK" not in visitor.url
    assert "Set-Cookie" not in visitor.response.headers
    assert services.store.path.read_bytes() == before


def test_a_last_card_is_warned_of_a_pile_of_one_and_then_refused_it(visitor):
    rule = "With one card in hand, you may not take a pile of one."
    visitor.open("/referee/pickup?rules=canasta").press(ASK, top="9", hand="6", table="9 9 9")
    assert f"Yes Round 1. Take the whole pile. {rule}" in visitor.text("#verdict")
    assert "No You hold only one card" in visitor.press(ASK, pile_size=1).text("#verdict")
    assert rule in visitor.text("#explanation")
    assert visitor.press(ASK, pile_size=2).text("#verdict") == "✓ Yes Round 1. Take 2 cards."


@pytest.mark.parametrize("in_a_game", [False, True])
def test_changing_language_keeps_the_cards_and_puts_them_in_no_address_or_cookie(visitor, in_a_game):
    page = f"/g/{visitor.open_game()['key']}/referee/opening" if in_a_game else "/referee/opening"
    visitor.open(page).press("Español", melds="Q Q JK")
    assert (visitor.url, visitor.value("melds")) == (page, "Q Q JK")
    assert "Sí Ronda 1." in visitor.text("#verdict")
    with visitor.client.session_transaction() as cookie:
        assert "JK" not in str(dict(cookie))


def test_the_questions_follow_the_house_settings(visitor):
    rules = {
        "going_out.played": "every_partner",
        "pickup.with": ["one_natural"],
        "threes.black_meld": "always",
    }
    page = f"/g/{visitor.open_game(rules)['key']}/referee"
    assert "Yes" in visitor.open(page).press(ASK, cards="3B 3B 2").text("#verdict")
    assert "I am going out" not in visitor.text()
    visitor.open(f"{page}/pickup").press(ASK, top="K", hand="K 9", opened="y")
    assert "Take 7 cards. The third card has to come from the cards that you take" in visitor.text("#verdict")
    visitor.open(f"{page}/go_out")
    ready = {"in_foot": "y", "partners_in_foot": "y", "permission": "yes"}
    visitor.press(ASK, books_clean=2, books_dirty=2, books_wild=1, **ready)
    assert visitor.text("#verdict") == "✗ No Missing: Partners with no cards left"
    assert "Yes" in visitor.press(ASK, partners_out="y").text("#verdict")

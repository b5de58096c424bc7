import pytest
from playwright.sync_api import expect


@pytest.fixture
def verdict(phone):
    phone.open_game("classic")
    phone.press("Referee")
    return phone.page.locator("#verdict")


def tray(phone, label):
    phone.touch(phone.page.get_by_role("button", name=f"Add cards to: {label}"))


def test_a_four_card_meld_is_checked_in_five_touches_from_the_scoreboard(phone, verdict):
    phone.cards("K K 2 2")
    expect(verdict).to_contain_text("A meld of 4 cards may hold 1 wild. This has 2.")
    assert (phone.touches, phone.scrolls) == (5, 0)
    phone.touch(phone.page.get_by_role("button", name="Take back: 2").first)
    expect(verdict).to_contain_text("A dirty meld: 40 in cards.")


def test_typed_cards_are_judged_and_then_drawn(phone, verdict):
    phone.press("Type cards")
    phone.page.keyboard.type("5xq, joker")
    expect(verdict).to_contain_text("A dirty meld: 100 in cards.")
    phone.press("Type cards")
    expect(phone.page.locator(".tray .card")).to_have_text(["Q"] * 5 + ["JK"])
    phone.press("Clear")
    expect(verdict).to_contain_text("Give the cards")


def test_can_i_add_this(phone, verdict):
    phone.press("Add")
    phone.cards("A A A 2")
    tray(phone, "The cards to add")
    phone.cards("2")
    expect(verdict).to_contain_text("1 more natural.")
    phone.cards("A")
    expect(verdict).to_contain_text("Yes")


def test_can_we_open_with_these_melds_or_from_this_hand(phone, verdict):
    phone.press("Open")
    phone.cards("K K K 4 4 4")
    expect(verdict).to_contain_text("5 more points.")
    phone.press("From my hand")
    phone.cards("K K JK 2 9")
    expect(phone.page.locator("#explanation .card")).to_have_text(["K", "K", "JK"])


def test_can_i_take_the_pile(phone, verdict):
    phone.press("Pile")
    phone.touch(phone.page.get_by_label("Our side has opened"))
    phone.cards("K K")
    expect(verdict).to_contain_text("One more of the kings.")
    phone.cards("K")
    expect(verdict).to_contain_text("Take 7 cards.")


def test_can_i_go_out(phone, verdict):
    phone.press("Go out")
    for kind, books in (("Clean", "2"), ("Dirty", "2"), ("Wild", "1")):
        phone.touch(phone.page.get_by_role("radiogroup", name=kind).get_by_role("radio", name=books))
    expect(phone.page.locator("li.met")).to_have_text(["✓ 2 clean books", "✓ 2 dirty books", "✓ 1 wild book"])
    expect(phone.page.locator(".checklist li:not(.met)")).to_have_count(3)
    expect(verdict).to_contain_text("Playing from your foot")
    for answer in ("I am playing from my foot", "Every partner has played from the foot", "Yes"):
        phone.touch(phone.page.get_by_label(answer, exact=True))
    expect(verdict).to_contain_text("Your last card has to be a discard.")


def test_with_no_game_other_rules_judge_the_same_cards_again(phone):
    phone.page.goto("/referee")
    phone.cards("2 2 2")
    expect(phone.page.locator("#verdict")).to_contain_text("A meld of wilds")
    phone.touch(phone.page.get_by_text("Classic, round 1"))
    phone.page.get_by_label("Rules", exact=True).select_option("family")
    expect(phone.page.locator("#verdict")).to_contain_text("no melds of wilds alone")


IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].map((it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    const spots = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
    return spots.every((spot) => it.contains(spot));
})"""


@pytest.mark.parametrize(
    ("width", "height", "text", "locale"),
    [
        (390, 664, 16, "en"),
        (320, 568, 16, "pt"),
        (320, 460, 16, "es"),
        (320, 568, 32, "es"),
        (664, 320, 16, "en"),
    ],
)
def test_verdict_cards_and_pad_are_in_sight_together(new_phone, width, height, text, locale):
    phone = new_phone(locale=locale, viewport={"width": width, "height": height})
    page = phone.page
    phone.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    page.goto("/referee/pickup?rules=canasta")
    if text == 16:
        assert len({tab.bounding_box()["y"] for tab in page.locator(".questions a").all()}) == 1
    with page.expect_response(lambda answer: (answer.request.post_data or "").count("+") == 7):
        phone.cards("K K 4 4 5 6 7 8 9")
    page.locator("#verdict .yes-no").wait_for()
    wanted = "#verdict .yes-no, .meld.active .card:nth-last-child(2), .bottom-bar button"
    page.wait_for_function(f"({IN_SIGHT})('{wanted}').filter(Boolean).length == 18")
    assert phone.scrolls == 0
    page.locator("summary").click()
    for control in page.locator("#referee :is(a, button, input, select):visible").all():
        control.click(trial=True)


def test_an_open_referee_follows_the_game_into_the_next_round(phone, verdict):
    phone.press("Open")
    phone.cards("A A A")
    expect(verdict).to_contain_text("Yes Round 1. These melds make 60")
    for side in (0, 1):
        phone.server.api("PUT", f"/games/{phone.game()['key']}/rounds/1/sides/{side}", {"entry": {}})
    expect(verdict).to_contain_text("Round 2 needs 90: 30 more.")
    expect(phone.page.get_by_text("Classic, round 2")).to_be_visible()


def test_an_open_referee_asks_what_the_next_rounds_rules_need_and_keeps_its_cards(phone):
    game = phone.open_game({"round": {"2": {"pickup": {"min_pile": 5}}}})
    phone.page.goto(f"/g/{game['key']}/referee/pickup")
    phone.cards("A A A")
    for side in (0, 1):
        phone.server.api("PUT", f"/games/{game['key']}/rounds/1/sides/{side}", {"entry": {}})
    expect(phone.page.get_by_label("Cards in the pile")).to_be_visible()
    expect(phone.page.locator(".tray .card")).to_have_text(["A"] * 3)


def test_the_round_is_chosen_from_the_bar_and_follows_to_the_next_question(phone):
    phone.page.goto("/referee")
    phone.cards("A A A")
    phone.press("Round 1")
    phone.page.get_by_label("Round", exact=True).select_option("3")
    expect(phone.page.locator("#verdict")).to_contain_text("Yes Round 3.")
    phone.press("Open")
    phone.cards("A A A")
    expect(phone.page.locator("#verdict")).to_contain_text("Round 3 needs 120")
    phone.press("Español")
    expect(phone.page.locator(".tray .card")).to_have_text(["A"] * 3)
    expect(phone.page.locator("summary")).to_contain_text("ronda 3")


def test_a_house_rule_is_made_and_a_game_is_scored_by_it(phone):
    _, game = phone.server.api("POST", "/games", {"sides": [{}, {}]})
    phone.page.goto(f"/h/{game['group_key']}")
    phone.press("House rules")
    phone.follow(phone.page.get_by_role("link", name="Family"))
    phone.page.get_by_label("Name").fill("Sevens")
    phone.touch(phone.page.get_by_label("What does a red three cost"))
    phone.page.keyboard.type("500")
    expect(phone.page.get_by_text("Changed. Family has: 300").first).to_be_visible()
    phone.touch(phone.page.locator("summary").get_by_text("Books", exact=True))
    phone.page.get_by_role("group", name="earn a special bonus?").get_by_label("7").fill("1500")
    phone.press("Save")
    phone.page.goto("/new")
    phone.touch(phone.page.get_by_text("Choose other rules"))
    phone.touch(phone.page.get_by_role("radio", name="Sevens", exact=True))
    phone.press("Start the game")
    phone.press("Score round 1")
    phone.choose("Books of sevens", 1)
    phone.enter(held=1, table="95")
    phone.save()
    assert phone.game()["totals"] == [1500 - 500 + 95, 0]

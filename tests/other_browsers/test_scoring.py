import pytest
from selenium.webdriver import Keys

from tests.other_browsers.engines import HEIGHT, WIDTH
from tests.other_browsers.phone import FORM, eventually

# Selenium's own WebKitGTK class uses what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def start_a_family_game(phone):
    phone.visit("/")
    phone.follow("New game")
    phone.press("Or choose rules by name")
    phone.tap("#rules-family")
    phone.tap("[name=family_red][value='500']")
    for seat, name in enumerate(["Ana", "Cy", "Bo", "Di"]):
        phone.tap(f"#player_{seat}")
        phone.type(name)
    phone.follow("Start the game")


def go_out(phone, clean, dirty):
    phone.chips(books_clean=clean, books_dirty=dirty)
    phone.tap(f"{FORM} [name=went_out]")


def expect_the_second_side(phone):
    phone.expect(f"{FORM} h1", "Cy and Di")
    phone.expect("#notice p", "Ana and Bo")


def expect_totals(phone, *totals):
    phone.expect(".sides .total", *totals)
    assert phone.run("return document.documentElement.scrollWidth") <= WIDTH


def a_round_as_totals(phone):
    phone.follow("Score round 1")
    go_out(phone, 2, 2)
    phone.keys("400+90>25")
    phone.expect("[data-total]", "2,165")
    phone.save()
    expect_the_second_side(phone)
    phone.chips(books_clean=1, books_dirty=1, red_threes_held=1)
    phone.keys("265>70")
    phone.leave_by(phone.save)


def a_questioned_round_as_tallies(phone):
    phone.follow("Score round 2")
    phone.count_by("tally")
    go_out(phone, 2, 1)
    phone.keys("2>6>21>12")
    phone.save()
    phone.expect("[data-confirmation]", "went out with 1 dirty book")
    assert phone.run("return document.activeElement.matches('[data-confirmation]')")
    phone.press("Fix it")
    phone.chips(books_dirty=2)
    phone.save()
    expect_the_second_side(phone)
    phone.count_by("tally")
    phone.chips(books_clean=1)
    phone.keys("1>2>9>>>1")
    phone.leave_by(phone.save)


def a_round_as_melds_and_a_net_count(phone):
    phone.follow("Score round 3")
    phone.count_by("melds")
    phone.cards("A A A A A A A")
    phone.press("Start another meld")
    phone.cards("9 9 Q")
    phone.expect(".meld p", "✓", "✗")
    phone.tap(".tray [data-card=Q]")
    phone.cards("2")
    phone.tap("[data-cardfield=cards_left] .choose")
    phone.cards("JK")
    phone.expect("[data-total]", "630")
    phone.save()
    expect_the_second_side(phone)
    phone.count_by("net")
    go_out(phone, 3, 2)
    phone.keys("40-")
    phone.leave_by(phone.save)


def a_question_for_the_referee(phone):
    phone.follow("Referee")
    phone.cards("K K 2 2 2")
    phone.expect("#verdict .yes-no", "No")
    phone.tap(".tray [data-card='2']")
    phone.cards("K K")
    phone.expect("#verdict", "A dirty meld: 80 in cards.")
    phone.follow("Scoreboard")


def a_correction(phone):
    phone.leave_by(phone.tap, "#round-1")
    phone.follow("Change")
    phone.keys("<<<590")
    phone.leave_by(phone.save)


def a_last_round_kept_as_it_is(phone):
    phone.follow("Score round 4")
    phone.count_by("totals")
    phone.keys(">200")
    phone.save()
    expect_the_second_side(phone)
    phone.count_by("totals")
    go_out(phone, 1, 2)
    phone.keys("450")
    phone.save()
    phone.follow("Keep it anyway")


def test_a_whole_game_is_scored_at_a_phones_width(phone):
    start_a_family_game(phone)
    assert phone.run("return [innerWidth, innerHeight, isSecureContext]") == [WIDTH, HEIGHT, False]
    a_round_as_totals(phone)
    expect_totals(phone, "2,165", "495")
    a_questioned_round_as_tallies(phone)
    expect_totals(phone, "4,355", "1,155")
    a_round_as_melds_and_a_net_count(phone)
    expect_totals(phone, "4,985", "3,315")
    a_question_for_the_referee(phone)
    a_correction(phone)
    expect_totals(phone, "5,085", "3,315")
    a_last_round_kept_as_it_is(phone)
    expect_totals(phone, "4,885", "4,965")
    phone.expect("h1", "A win for Cy and Di")
    phone.expect("#round-4 .flag", "!")


def test_what_is_on_the_screen_after_a_reload_is_what_is_saved(phone):
    """Firefox puts a form's values back by itself, hidden ones included."""
    game = phone.open_game()
    phone.follow("Score round 1")
    phone.count_by("tally")
    phone.tap(f"{FORM} [name=went_out]")
    phone.leave_by(phone.run, "location.reload()")
    phone.press("Start again")
    phone.count_by("totals")
    phone.keys("200")
    phone.expect("[data-total]", "200")
    phone.press("More")
    phone.tap(f"{FORM} [name=note]")
    phone.type(f"Counted twice{Keys.ENTER}")
    phone.expect("#notice p", "Saved")
    assert phone.server.api("GET", f"/games/{game['key']}")[1]["totals"] == [200, 0]


def test_a_page_brought_back_by_forward_does_not_wait_for_a_save_that_has_been_sent(phone):
    phone.open_game()
    phone.follow("Score round 1")
    phone.count_by("totals")
    phone.keys("200")
    phone.server.kill()
    try:
        phone.save()
        phone.expect("#waiting li", "200")
        phone.run("history.back()")
        phone.expect("#next", "Score round 1")
    finally:
        phone.server.start()
    expect_totals(phone, "200", "0")
    phone.leave_by(phone.run, "history.forward()")
    phone.expect("#waiting")


def test_typed_cards_are_drawn_when_typing_is_switched_off(phone):
    phone.visit("/referee")
    phone.press("Type cards")
    phone.type("3xq")
    phone.expect("#verdict .yes-no", "Yes")
    phone.press("Type cards")
    phone.expect(".tray .card", "Q", "Q", "Q")


def test_a_script_that_fails_as_it_loads_is_noticed(phone):
    phone.visit("/")
    # The script for printing needs a button that the home page lacks.
    phone.run("""
        const src = document.scripts[0].src.replace("boot", "print-preview");
        const script = Object.assign(document.createElement("script"), { type: "module", src });
        window.watched = false;
        return new Promise((done) => { script.onload = () => done(); document.head.append(script); });
    """)
    assert any("TypeError" in fault for fault in eventually(phone.take_faults))

import pytest
from playwright.sync_api import expect

from tests.serving import Server


@pytest.fixture
def scoring(phone):
    phone.open_game()
    phone.press("Score round 1")
    phone.enter(clean=1, table="200", left="35")
    return phone


def waiting(phone):
    return phone.page.locator("#waiting")


def revisions(phone):
    return [[side and side["revision"] for side in played["sides"]] for played in phone.game()["rounds"]]


def change_elsewhere(phone, method, place, body=None):
    status, _ = phone.server.api(method, f"/games/{phone.game()['key']}/rounds/{place}", body)
    assert status == 200


def turn(phone):
    phone.page.set_viewport_size({"width": 664, "height": 390})


def go_back_and_forward(phone):
    phone.page.go_back()
    phone.page.go_forward()


def leave_and_come_again(phone):
    phone.press("Scoreboard")
    phone.press("Score round 1")


@pytest.mark.parametrize(
    "slip", [lambda phone: phone.page.reload(), turn, go_back_and_forward, leave_and_come_again]
)
def test_a_half_typed_entry_survives(scoring, slip):
    slip(scoring)
    expect(scoring.field("Cards left")).to_have_value("35")
    expect(scoring.form.locator("[name=s0-books_clean][value='1']")).to_be_checked()
    expect(scoring.form.locator("[data-total]")).to_have_text("665")
    scoring.save()
    assert scoring.game()["totals"] == [665, 0]


def test_a_draft_can_be_thrown_away(scoring):
    scoring.page.reload()
    scoring.press("Start again")
    expect(scoring.form.locator("[data-total]")).to_have_text("0")
    scoring.page.reload()
    expect(scoring.field("Cards left")).to_have_value("")


def test_a_form_whose_cookie_has_gone_still_saves(scoring):
    scoring.context.clear_cookies()
    scoring.save()
    assert scoring.game()["totals"] == [665, 0]


def test_saves_made_with_the_server_killed_wait_with_their_figures_and_land_once(new_phone, tmp_path):
    with Server(tmp_path / "data") as server:
        phone = new_phone(server)
        phone.open_game()
        phone.press("Score round 1")
        server.kill()
        phone.enter(clean=1, table="200")
        phone.save()
        phone.enter(left="35")
        phone.save()
        expect(waiting(phone).locator("li")).to_contain_text(["Ana and Bo: 700", "Cy and Inês: -35"])
        expect(waiting(phone)).to_contain_text("Keep this page open")
        server.start()
        expect(phone.page.locator(".sides .total")).to_have_text(["700", "-35"])
        assert revisions(phone) == [[1, 1]]


def test_a_waiting_save_outlives_its_page(scoring):
    scoring.page.route("**/sides/0", lambda route: route.abort())
    scoring.save()
    scoring.press("Scoreboard")
    expect(waiting(scoring)).to_contain_text("665")
    scoring.page.unroute("**/sides/0")
    expect(scoring.page.locator(".sides .total")).to_have_text(["665", "0"])
    expect(waiting(scoring)).to_be_hidden()


def test_a_save_whose_answer_was_lost_does_not_land_again_over_a_later_correction(scoring):
    path = scoring.page.url.partition(str(scoring.server.port))[2]

    def lose_the_answer(route):
        headers = route.request.all_headers() | {"cookie": cookie}
        assert route.fetch(url=f"http://127.0.0.1:{scoring.server.port}{path}", headers=headers).ok
        change_elsewhere(scoring, "PUT", "1/sides/0", {"entry": {"table": 100}, "replaces": 1})
        route.abort()

    cookie = "; ".join(f"{each['name']}={each['value']}" for each in scoring.context.cookies())
    scoring.page.route("**/sides/0", lose_the_answer, times=1)
    scoring.save()
    expect(waiting(scoring)).to_contain_text("665")
    expect(waiting(scoring)).to_be_hidden()
    expect(scoring.page.locator("[data-confirmation]")).to_have_count(0)
    assert (revisions(scoring), scoring.game()["totals"]) == ([[2, None]], [100, 0])


def test_a_save_made_offline_and_then_refused_comes_back_to_be_fixed(scoring):
    scoring.context.set_offline(True)
    scoring.tick("Went out")
    scoring.save()
    scoring.enter(left="50")
    scoring.save()
    expect(waiting(scoring).locator("li")).to_have_count(2)
    scoring.context.set_offline(False)
    expect(scoring.form.locator("[data-confirmation]")).to_contain_text("Ana and Bo went out")
    expect(waiting(scoring)).to_be_hidden()
    expect(scoring.field("Cards left")).to_have_value("35")
    scoring.tick("Went out")
    scoring.save()
    expect(scoring.page.locator(".sides .total")).to_have_text(["665", "-50"])


def test_a_save_refused_while_the_scoreboard_is_open_brings_its_form_back(scoring):
    scoring.page.route("**/sides/0", lambda route: route.abort())
    scoring.tick("Went out")
    scoring.save()
    scoring.press("Scoreboard")
    scoring.page.unroute("**/sides/0")
    expect(scoring.form.locator("[data-confirmation]")).to_contain_text("Ana and Bo went out")
    expect(scoring.form.locator("[data-total]")).to_have_text("765")


def test_a_waiting_save_whose_round_has_closed_says_so_and_is_there_when_it_reopens(phone):
    game = phone.open_game()
    for side in (0, 1):
        change_elsewhere(phone, "PUT", f"1/sides/{side}", {"entry": {}})
    phone.page.reload()
    phone.press("Score round 2")
    phone.page.route("**/sides/0", lambda route: route.abort())
    phone.enter(table="200")
    phone.save()
    # A page tries once more as it is left, past the route, so the round has to close before that.
    change_elsewhere(phone, "DELETE", "1/sides/1?replaces=1")
    phone.press("Scoreboard")
    phone.page.unroute("**/sides/0")
    expect(phone.page.get_by_role("alert")).to_contain_text("Round 1 has to be finished first")
    expect(phone.page.get_by_role("alert")).to_contain_text("200")
    expect(phone.page.locator("#board")).to_be_visible()
    change_elsewhere(phone, "PUT", "1/sides/1", {"entry": {}})
    phone.page.goto(f"/g/{game['key']}/rounds/2/sides/0")
    expect(phone.field("On the table")).to_have_value("200")


def test_a_double_tap_on_save_saves_once_and_leaves_the_next_side_alone(scoring):
    scoring.press("Cy and Inês")
    scoring.keys("200")
    scoring.press("Ana and Bo")
    scoring.double_tap(scoring.form.locator("[data-save]"), scoring.page.locator("#notice form"))
    expect(scoring.form.locator("h1")).to_have_text("Cy and Inês")
    assert revisions(scoring) == [[1, None]]
    scoring.keys("+65")
    scoring.save()
    assert scoring.game()["totals"] == [665, 265]


def test_a_double_tap_on_the_last_save_stays_on_the_scoreboard_and_one_on_undo_does_not_redo(phone):
    game = phone.open_game({"game": {"rounds": 1}})
    change_elsewhere(phone, "PUT", "1/sides/0", {"entry": {"table": 100}})
    phone.page.goto(f"/g/{game['key']}/rounds/1/sides/1")
    phone.keys("200")
    phone.double_tap(phone.form.locator("[data-save]"), phone.page.locator("#rematch"))
    undo, redo = (phone.page.get_by_role("button", name=name) for name in ("Undo", "Redo"))
    phone.double_tap(undo, redo)
    phone.page.wait_for_load_state("networkidle")
    expect(redo).to_be_visible()
    assert phone.game()["totals"] == [100, 0]


def test_a_double_tap_on_start_makes_one_game(phone):
    phone.page.goto("/new")
    # A slow network: the first tap has been sent, and its page has not arrived.
    phone.page.route("**/new?*", lambda route: route.fulfill(status=204))
    phone.page.evaluate(
        "window.sent = []; addEventListener('submit', event => sent.push(!event.defaultPrevented))"
    )
    phone.page.clock.set_fixed_time("2030-01-01")
    for _ in range(2):
        phone.touch(phone.page.get_by_role("button", name="Start the game"))
    assert phone.page.evaluate("sent") == [True, False]
    phone.page.unroute("**/new?*")
    phone.page.clock.set_fixed_time("2030-01-02")
    phone.press("Start the game")
    assert phone.game()["totals"] == [0, 0]


def test_a_waiting_save_that_lands_leaves_alone_a_change_being_typed(scoring):
    scoring.context.set_offline(True)
    scoring.save()
    scoring.press("Ana and Bo")
    scoring.keys("+10")
    scoring.context.set_offline(False)
    expect(waiting(scoring)).to_be_hidden()
    expect(scoring.field("Cards left")).to_have_value("35+10")
    scoring.save()
    assert (revisions(scoring), scoring.game()["totals"]) == ([[2, None]], [655, 0])

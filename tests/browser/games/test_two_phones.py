import pytest
from playwright.sync_api import expect


@pytest.fixture
def phones(new_phone):
    one, other = new_phone(), new_phone()
    other.page.goto(f"/g/{one.open_game()['key']}")
    return one, other


def places(phone):
    targets = phone.page.locator("#next, .menu a")
    return [target.bounding_box() for target in targets.all()]


def test_a_save_shows_on_another_scoreboard_and_moves_nothing_that_can_be_tapped(phones):
    scorer, watcher = phones
    before = places(watcher)
    scorer.press("Score round 1")
    scorer.enter(clean=1, table="200")
    scorer.save()
    expect(watcher.page.locator(".sides .total")).to_have_text(["700", "0"])
    assert places(watcher) == before


def test_a_notice_stays_until_another_phone_takes_back_its_change(phones):
    one, other = phones
    one.press("Score round 1")
    for table in ("100", "200"):
        one.enter(table=table)
        one.save()
    game, notice = f"/games/{one.game()['key']}", one.page.locator(".notice")
    with one.page.expect_response(one.page.url):
        one.server.api("PUT", f"{game}/rounds/2/sides/0", {"entry": {"table": 300}})
    expect(notice).to_be_visible()
    other.page.goto(one.page.url)
    other.press("Undo")
    expect(notice).to_be_hidden()


def test_a_save_elsewhere_touches_nothing_being_typed(phones):
    one, other = phones
    for phone in phones:
        phone.press("Score round 1")
    other.press("Cy and Inês")
    other.keys("26")
    one.enter(table="100")
    one.save()
    other.keys("5")
    expect(other.field("On the table")).to_have_value("265")
    expect(other.field("On the table")).to_be_focused()
    other.save()
    expect(other.page.locator(".sides .total")).to_have_text(["100", "265"])


def test_two_sides_saved_at_once_are_both_kept(phones):
    held = []
    for phone, side, table in zip(phones, ("Ana and Bo", "Cy and Inês"), ("100", "200"), strict=True):
        phone.press("Score round 1")
        phone.press(side)
        phone.enter(table=table)
        phone.page.route("**/sides/*", lambda route: held.append(route), times=1)
        with phone.page.expect_request("**/sides/*"):
            phone.press("Save")
    for phone in phones:
        expect(phone.form).to_have_attribute("aria-busy", "true")
    assert len(held) == 2
    for route in held:
        route.continue_()
    for phone in phones:
        expect(phone.page.locator("[aria-busy]")).to_have_count(0)
    assert phones[0].game()["totals"] == [100, 200]


@pytest.mark.parametrize(("choice", "total"), [("Use mine for round 1", 200), ("Keep theirs", 100)])
def test_two_people_changing_one_entry_see_both_versions_and_choose(phones, choice, total):
    first, second = phones
    for phone, table in zip(phones, ("100", "200"), strict=True):
        phone.press("Score round 1")
        phone.enter(table=table)
    first.save()
    second.save()
    expect(second.form.locator("[data-confirmation] .sum dd")).to_have_text(["100", "200"])
    second.press(choice)
    expect(second.page.locator("[data-confirmation]")).to_have_count(0)
    assert second.game()["totals"] == [total, 0]
    second.page.goto(f"/g/{second.game()['key']}/rounds/1/sides/0")
    expect(second.field("On the table")).to_have_value(str(total))


def test_whoever_saves_first_is_told_when_the_other_side_has_been_entered(phones):
    first, second = phones
    first.press("Score round 1")
    first.enter(table="100")
    first.save()
    second.press("Finish round 1")
    second.enter(table="265")
    second.save()
    expect(first.page.locator("#notice")).to_have_text("Another phone entered round 1 for Cy and Inês: 265.")
    expect(first.form).to_have_count(0)
    first.press("See the scoreboard")
    expect(first.page.locator(".sides .total")).to_have_text(["100", "265"])


def test_a_form_left_open_from_round_one_names_its_round_and_can_be_moved_to_the_next(phone):
    game = phone.open_game()
    phone.press("Score round 1")
    phone.enter(clean=1, table="200")
    for side in (0, 1):
        phone.server.api("PUT", f"/games/{game['key']}/rounds/1/sides/{side}", {"entry": {"table": 60}})
    expect(phone.page.locator("#notice")).to_contain_text("Another phone entered round 1 for Ana and Bo")
    phone.save()
    expect(phone.form.locator("[data-confirmation]")).to_contain_text("Which one is right for round 1?")
    phone.press("These figures are for round 2")
    expect(phone.form.locator(".side-header")).to_contain_text("Round 2")
    phone.save()
    assert [played["sides"][0]["total"] for played in phone.game()["rounds"]] == [60, 700]

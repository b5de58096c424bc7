"""The table and the cards left, given in any way and changed to any other."""

import random

import pytest
from playwright.sync_api import expect

from scorekeeper.rules.settings.rule_sets import BUILT_IN

SEVENS = {
    "extends": "canasta",
    "books": {"special": {"7": 5000}, "wild": 1000},
    "values": {"A": 15},
    "threes": {"black_held": 300},
}
FIVES = {
    "books": {"size": 5, "special": {"7": 1500, "3B": 900}, "special_wilds": "special"},
    "melds": {"past_seven": "tucked", "past_seven_dirty": "naturals"},
    "threes": {"black_meld": "always", "red_unless": {"out": 0, "7": -100}},
    "opening": {"book": True},
    "going_out": {"played": "hand", "special_as_clean": True},
    "extras": {'<i>"Big"</i> hand ✋': 250, "Peeked": -55},
}
MELDS = ["K K K K K K K", "7 7 7 7 7 7 7", "9 9 9 9 9 2 JK", "2 2 2 2 2 2 2", "5 5 5 5 5 5 5 5", "4 4 2 2 2"]
MELDS += ["3B 3B 3B 3B 3B", "7 7 2 7 7", "2 9 9 9 9 9"]
# A figure that is sent but out of sight, or a row of chips that does not show its figure.
_UNSEEN = """form => [...form.querySelectorAll("[data-points-each]:enabled, .typed :enabled")]
    .filter((box) => {
    const given = box.type === "checkbox" ? box.checked : box.value.trim();
    const chip = box.closest("[data-count]")?.querySelector(":checked + span");
    const wrongChip = chip && parseInt(chip.textContent) !== +box.value;
    return wrongChip || (given && !box.closest(".field").checkVisibility());
}).map((box) => box.name)"""


def total(phone):
    return int(phone.form.locator("[data-total]").inner_text().replace(",", ""))


def saved(phone, side=0):
    return phone.game()["rounds"][0]["sides"][side]


def save_regardless(phone):
    phone.save()
    if phone.form.locator("[name=keep]").count():
        phone.answer("Keep it anyway")


def tap_all(phone, selector, values):
    phone.form.evaluate(
        "(form, all) => all.forEach((each) => form.querySelector(each).click())",
        [selector.format(value) for value in values],
    )


def act_at_random(phone, chance):
    def any_of(selector):
        found = phone.form.locator(selector).filter(visible=True)
        return found.nth(chance.randrange(found.count()))

    match chance.choice(["count", "cards", "cards", "way", "way", "more"]):
        case "count":
            phone.touch(any_of(".chips input, [type=checkbox]"))
        case "more":
            phone.touch(phone.form.locator("[data-open-more-fields]"))
        case "cards":
            phone.touch(any_of("[data-pad], .tray button"))
            if phone.form.locator(".cardpad").is_visible():
                tap_all(phone, ".cardpad [data-card='{}']", chance.choice([*MELDS, "A 3B", "JK"]).split())
            else:
                tap_all(phone, "[data-key='{}']", chance.choice(["1", "2", "5", ["delete"], "+10"]))
        case "way":
            before, typed = total(phone), filled_in(phone)
            phone.touch(phone.form.locator("[data-open-ways]"))
            phone.touch(any_of("[data-ways-menu] button"))
            if phone.form.locator("[data-recount]").is_visible():
                assert (total(phone), filled_in(phone)) == (before, typed)
                phone.touch(any_of("[data-recount] button"))
            elif not typed <= filled_in(phone):
                assert total(phone) == before


def filled_in(phone):
    return set(
        phone.form.evaluate(
            """form => [...form.querySelectorAll("[data-area] [name]:enabled:not([type=radio])")]
                .filter((box) => box.value.trim()).map((box) => box.name)"""
        )
    )


@pytest.mark.parametrize(
    "rules", [*BUILT_IN[:2], "canasta", SEVENS, FIVES], ids=lambda rules: str(rules)[:12]
)
def test_after_any_taps_the_total_shown_is_saved_and_saving_it_again_changes_nothing(phone, rules):
    chance = random.Random(str(rules))
    game = phone.open_game(rules, [{"players": [name]} for name in ("Ana", "Bo", "Cy", "Di")])
    for side in range(3):
        place = f"/g/{game['key']}/rounds/1/sides/{side}"
        phone.page.goto(place)
        phone.choose("Red threes held", 1)
        if rules is FIVES:
            phone.choose("Red threes laid", 2)
            phone.choose([*FIVES["extras"]][side % 2], side + 1)
        for _ in range(14):
            act_at_random(phone, chance)
            assert phone.form.evaluate(_UNSEEN) == []
        if phone.form.locator("[name=red_threes_held]").input_value() == "":
            phone.choose("Red threes held", 1)
        shown = total(phone)
        save_regardless(phone)
        first = saved(phone, side)
        assert first["total"] == shown

        phone.page.goto(place)
        assert total(phone) == shown
        phone.save()
        assert saved(phone, side) == first


@pytest.fixture
def classic(phone):
    phone.open_game("classic")
    phone.press("Score round 1")
    return phone


def test_the_table_as_a_total_stays_when_the_cards_left_are_tapped_in(classic):
    classic.enter(clean=2, dirty=1, table="450")
    classic.count_by(left="cards")
    classic.cards("K K 5")
    classic.save()
    assert saved(classic)["total"] == 1725


def test_the_cards_left_as_a_total_stay_when_the_table_is_tallied(classic):
    classic.enter(clean=1)
    classic.keys(">85")
    classic.count_by("tally")
    classic.keys("1>3>12>6")
    classic.save()
    assert saved(classic)["total"] == 675


def test_melds_carry_over_to_a_total_with_their_books_and_are_still_there_on_a_change_of_mind(classic):
    classic.count_by("melds")
    classic.cards("K K K K K K K 9 9 2")
    classic.count_by("totals")
    expect(classic.field("On the table")).to_have_value("110")
    expect(classic.form.locator("[name=s0-books_clean][value='1']")).to_be_checked()
    classic.count_by("melds")
    classic.save()
    assert saved(classic)["entry"] == {"melds": ["K K K K K K K", "9 9 2"]}


@pytest.mark.parametrize(("answer", "score"), [("Keep the figure", 1450), ("Count again", 0)])
def test_a_total_cannot_become_melds_so_the_person_is_asked(classic, answer, score):
    classic.enter(clean=2, table="450")
    classic.count_by("melds")
    expect(classic.form.locator("[data-recount]")).to_be_focused()
    assert total(classic) == 1450
    classic.press(answer)
    assert total(classic) == score


def test_a_waiting_save_of_melds_shows_its_total(classic):
    classic.context.set_offline(True)
    classic.count_by("melds")
    classic.cards("K K K K K 2 2 9 9 9 9 2 2 2")
    classic.save()
    expect(classic.page.locator("#waiting")).to_contain_text("Ana and Bo: 490")


def test_a_form_drawn_before_the_rules_changed_shows_the_new_total_before_it_saves(classic, new_phone):
    classic.enter(clean=1, table="200")
    other = new_phone()
    other.page.goto(f"/g/{classic.game()['key']}/rules/change")
    other.page.locator("[name='books.clean']").evaluate("box => box.value = 700")
    other.press("See the new totals")
    other.press("Change the rules")
    classic.save()
    expect(classic.form.get_by_role("alert")).to_contain_text("makes 900, not 700")
    assert total(classic) == 900
    classic.save()
    assert saved(classic)["total"] == 900


def test_extras_outlive_a_reload_and_a_lost_signal_and_a_draft_tells_of_one_since_removed(phone, new_phone):
    game = phone.open_game({"extras": {"Big hand": 250, "Peeked": -50}})
    phone.press("Score round 1")
    phone.choose("Big hand", 2)
    phone.choose("Peeked", 1)
    phone.page.reload()
    assert total(phone) == 450
    expect(phone.form.locator("[data-lapsed]")).to_be_hidden()

    other = new_phone()
    other.page.goto(f"/g/{game['key']}/rules/change")
    other.page.locator("input[value=Peeked]").evaluate("box => box.value = 'Looked'")
    other.press("See the new totals")
    other.press("Change the rules")
    phone.page.reload()
    expect(phone.form.locator("[data-lapsed]")).to_be_visible()

    phone.context.set_offline(True)
    phone.save()
    expect(phone.page.locator("#waiting")).to_contain_text("Ana and Bo: 500")
    phone.context.set_offline(False)
    expect(phone.page.locator("#waiting")).to_be_hidden()
    assert saved(phone)["entry"] == {"extras": {"Big hand": 2}}

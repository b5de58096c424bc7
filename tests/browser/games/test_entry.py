import random

import pytest
from playwright.sync_api import expect

from scorekeeper import judge
from scorekeeper.rules.settings.rule_sets import BUILT_IN
from tests.games import REFERENCE_ROUND


def as_totals(phone):
    phone.enter(clean=2, dirty=2, out=True, table="490", left="25")
    phone.save()
    phone.enter(clean=1, dirty=1, held=1, table="265", left="70")
    phone.save()


def as_tallies(phone):
    phone.enter(clean=2, dirty=2, out=True)
    phone.keys("2>6>2112")
    phone.touch(phone.form.locator("[name=left_10]"))
    phone.keys("2>1")
    phone.save()
    phone.enter(clean=1, dirty=1, held=1)
    phone.keys("1>2>147")
    phone.touch(phone.form.locator("[name=left_20]"))
    phone.keys("1>3>4")
    phone.save()


FITS = "area => area.scrollHeight <= area.clientHeight"


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize(("way", "enter", "most"), [("totals", as_totals, 21), ("tally", as_tallies, 34)])
def test_the_reference_round_takes_few_touches_and_no_scroll(phone, rules, way, enter, most):
    # Under some sets the first side lacks the books to go out, which is not what is being measured.
    needed = {"dirty": 2, "wild": 0} | ({"special": {"7": 0}} if rules == "pennies" else {})
    rules = {"extends": rules, "going_out": needed, "opening": {"by_round": [50]}}
    if way != "totals":
        phone.open_game()
        phone.press("Score round 1")
        phone.count_by(way)
        phone.keys("0")
        phone.save()

    game = phone.open_game(rules)
    phone.touches = phone.scrolls = 0
    phone.press("Score round 1")
    enter(phone)
    phone.page.locator("#board").wait_for()
    totals = judge({"ask": "round", "rules": rules, "sides": REFERENCE_ROUND})["totals"]
    assert phone.server.api("GET", f"/games/{game['key']}")[1]["totals"] == totals
    assert (phone.touches, phone.scrolls) == (most, 0)


@pytest.mark.parametrize("rules", ["remastered", "pennies"])
@pytest.mark.parametrize("locale", ["en-US", "es-MX", "pt-BR"])
def test_the_fullest_form_fits_the_screen_under_tabs_and_under_a_notice(new_phone, locale, rules):
    phone = new_phone(locale=locale)
    game = phone.open_game(rules, [{"players": [f"{name}a", f"{name}o"]} for name in "LMN"])
    phone.page.goto(f"/g/{game['key']}/rounds/1/sides/0")
    for _ in range(3):
        assert phone.form.locator(".scroll-area").evaluate(FITS)
        phone.keys("100")
        phone.save()


@pytest.mark.parametrize(("width", "height", "font"), [(320, 568, 16), (320, 568, 32), (390, 664, 32)])
def test_the_field_being_typed_and_the_whole_pad_are_in_sight_together(new_phone, width, height, font):
    phone = new_phone(locale="es-MX", viewport={"width": width, "height": height})
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    # As on Android.
    phone.page.add_init_script(
        "{ const focus = HTMLElement.prototype.focus;"
        "HTMLElement.prototype.focus = function () { focus.call(this) } }"
    )
    game = phone.open_game("remastered")
    phone.page.goto(f"/g/{game['key']}/rounds/1/sides/0")
    for _ in range(2):
        for keys in ("100", ">5", ">1"):
            phone.keys(keys)
            for part in ("input.active", ".pads"):
                expect(phone.form.locator(part)).to_be_in_viewport(ratio=0.99)
        phone.save()
    assert phone.scrolls == 0


def test_a_full_tally_box_moves_on_by_itself_and_a_habitual_next_skips_nothing(phone):
    phone.open_game()
    phone.press("Score round 1")
    phone.count_by("tally")
    phone.keys(">>21>12<3+1")
    assert [phone.form.locator(f"[name=table_{n}]").input_value() for n in (10, 5)] == ["21", "13+1"]


def test_black_threes_have_a_box_where_they_cost_more_than_a_low_card(phone):
    phone.open_game("remastered")
    phone.press("Score round 1")
    phone.keys("200>35>2")
    phone.save()
    assert phone.game()["totals"] == [-35, 0]


def test_melds_from_the_card_pad_are_judged_as_they_grow(phone):
    phone.open_game()
    phone.press("Score round 1")
    phone.count_by("melds")
    phone.cards("K K K K K K K")
    expect(phone.form.locator(".meld p")).to_contain_text("✓")
    phone.press("Start another meld")
    phone.cards("9 9 Q")
    expect(phone.form.locator(".meld .illegal")).to_have_count(1)
    phone.touch(phone.form.locator(".tray [data-card=Q]"))
    phone.cards("9 2")
    phone.touch(phone.form.locator("[data-cardfield=cards_left] .choose"))
    phone.cards("JK 3B")
    expect(phone.form.locator("[data-total]")).to_have_text("565")
    phone.save()
    saved = phone.game()["rounds"][0]["sides"][0]
    assert (saved["total"], saved["entry"]) == (565, {"melds": ["K K K K K K K", "9 9 9 2"], "left": "JK 3B"})


def test_the_pad_adds_deletes_and_changes_sign_and_a_keyboard_works_too(phone):
    phone.open_game()
    phone.press("Score round 1")
    phone.count_by("net")
    phone.keys("+100++859<-")
    expect(phone.field("Net count: melded less left")).to_have_value("-100+85")
    phone.count_by("totals")
    phone.press("Count again")
    phone.field("On the table").focus()
    phone.page.keyboard.type("1,250\n35\n")
    expect(phone.form.locator("h1")).to_have_text("Cy and Inês")
    assert phone.game()["totals"] == [1215, 0]


def test_the_last_chip_counts_on_past_four(phone):
    phone.open_game()
    phone.press("Score round 1")
    for _ in range(5):
        phone.touch(phone.form.locator("[name=s0-books_clean][value='4']"))
    expect(phone.form.locator("[data-total]")).to_have_text("4,000")


_TYPE_AND_ASK = """async (form, [way, typed]) => {
    for (const box of form.querySelectorAll("[data-points-each]:not([type=checkbox])")) box.value = "";
    form.querySelector(`[data-way=${way}]`).click();
    for (const [name, value] of Object.entries(typed)) {
        form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
    }
    form.elements.note.dispatchEvent(new Event("input", { bubbles: true }));
    const body = new URLSearchParams(new FormData(form));
    const answer = await (await fetch(`${form.action}/preview`, { method: "POST", body })).json();
    const header = form.querySelector(".side-header");
    const shown = (part) => +header.querySelector(`[data-${part}]`).textContent.replaceAll(",", "");
    const { base, count } = answer;
    return [["base", "count-total", "total"].map(shown), [base, count, base + count]];
}"""
_POINTS = [
    "0",
    "85",
    "-85",
    "− 40",
    "1,250",
    "1.250",
    "1 250",
    "1’250",
    "100+100+85",
    "60-15",
    "５０",
    "20+",
    "4O",
]


@pytest.mark.parametrize(
    "rules",
    [
        "classic",
        "remastered",
        "canasta",
        {
            "extends": "streamlined",
            "books": {"special": {"7": 5000}},
            "values": {"A": 15},
            "threes": {"black_held": 0},
        },
    ],
    ids=str,
)
def test_the_running_total_is_the_servers(phone, rules):
    phone.open_game(rules)
    phone.press("Score round 1")
    fields = phone.form.locator("[data-points-each]").evaluate_all(
        "all => all.map(field => [field.name, field.type])"
    )
    chance = random.Random(1)

    def something(name, kind, fullness):
        if kind == "checkbox":
            return chance.random() < fullness
        choices = _POINTS if name.startswith(("total_", "net", "adjustment")) else "0123459"
        return chance.choice(choices) if name == "red_threes" or chance.random() < fullness else ""

    for way in ["totals", "net", "tally"] * 12:
        fullness = chance.choice([0.1, 0.3, 0.8])
        typed = {name: something(name, kind, fullness) for name, kind in fields}
        script, server = phone.form.evaluate(_TYPE_AND_ASK, [way, typed])
        assert script == server, (way, typed)


@pytest.mark.parametrize(
    "rules",
    [
        "pennies",
        {
            "books": {"size": 5, "special": {"3B": 900, "7": 1500}, "special_wilds": "illegal"},
            "melds": {"past_seven": "tucked", "past_seven_dirty": "closed"},
            "threes": {"black_meld": "always", "red_unless": {"out": 50, "3B": 0}},
        },
        {"books": {"size": 3}, "melds": {"past_seven": "naturals_later", "past_seven_dirty": "any"}},
        {"books": {"size": 12, "special": {"7": 1500}}, "melds": {"past_seven": "tucked", "max_wilds": 4}},
    ],
    ids=["pennies", "books of five", "books of three", "books of twelve"],
)
def test_the_running_total_tells_books_and_red_threes_as_the_server_does(phone, rules):
    phone.open_game(rules)
    phone.press("Score round 1")
    phone.count_by("melds")
    chance, size = random.Random(1), phone.game()["rules"]["books"]["size"]

    def meld():
        cards = [chance.choice(["7", "K", "3B", "2"])] * chance.randint(max(size - 3, 1), size + 1)
        cards += ["2"] * chance.randint(0, 3)
        return " ".join(chance.choice([cards, cards[::-1]]))

    for _ in range(40):
        typed = {"melds": f"{meld()}\n{meld()}", "red_threes": "2", "went_out": chance.random() < 0.5}
        script, server = phone.form.evaluate(_TYPE_AND_ASK, ["melds", typed])
        assert script == server, typed

import random

import pytest
from playwright.sync_api import expect


def as_totals(phone):
    phone.enter(clean=2, dirty=2, out=True, table="490", left="25")
    phone.save()
    phone.enter(clean=1, dirty=1, held=1, table="265", left="70")
    phone.save()


def as_tallies(phone):
    phone.enter(clean=2, dirty=2, out=True)
    phone.keys("2>6>21>12")
    phone.touch(phone.form.locator("[name=left_10]"))
    phone.keys("2>1")
    phone.save()
    phone.enter(clean=1, dirty=1, held=1)
    phone.keys("1>2>14>7")
    phone.touch(phone.form.locator("[name=left_20]"))
    phone.keys("1>3>4")
    phone.save()


@pytest.mark.parametrize(("way", "enter", "most"), [("Totals", as_totals, 24), ("Tally", as_tallies, 36)])
def test_the_reference_round_takes_few_touches(phone, way, enter, most):
    phone.open_game()
    phone.press("Score round 1")
    phone.press(way)
    phone.keys("0")
    phone.save()

    phone.open_game()
    phone.touches = phone.scrolls = 0
    phone.press("Score round 1")
    enter(phone)
    expect(phone.page.locator(".sides .total")).to_have_text(["2,165", "495"])
    print(f"{way}: {phone.touches} touches, {phone.scrolls} scrolls")
    assert phone.touches <= most


def test_melds_from_the_card_pad_are_judged_as_they_grow(phone):
    phone.open_game()
    phone.press("Score round 1")
    phone.press("Melds")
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
    phone.press("Net")
    phone.keys("+100++859<-")
    expect(phone.field("Net count: melded less left")).to_have_value("-100+85")
    phone.press("Totals")
    phone.field("Cards on the table").focus()
    phone.page.keyboard.type("1,250\n35\n")
    expect(phone.form.locator("h1")).to_have_text("Cy and Inês")
    assert phone.game()["totals"] == [1215, 0]


def test_the_last_chip_counts_on_past_six(phone):
    phone.open_game()
    phone.press("Score round 1")
    for _ in range(3):
        phone.touch(phone.form.locator("[name=s0-books_clean][value='6']"))
    expect(phone.form.locator("[data-total]")).to_have_text("4,000")


_TYPE_AND_ASK = """async (form, [way, typed]) => {
    form.querySelector(`[name=switch][value=${way}]`).click();
    for (const [name, value] of Object.entries(typed)) {
        form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
    }
    form.elements.note.dispatchEvent(new Event("input", { bubbles: true }));
    const body = new URLSearchParams(new FormData(form));
    const answer = await (await fetch(`${form.action}/preview`, { method: "POST", body })).json();
    const shown = (part) => +form.querySelector(`.tote [data-${part}]`).textContent.replaceAll(",", "");
    return [["base", "cards", "total"].map(shown), [answer.base, answer.count, answer.base + answer.count]];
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
    fields = phone.form.locator("[data-each]").evaluate_all(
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

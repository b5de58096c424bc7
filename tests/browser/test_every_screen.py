"""Every screen, held to the bar for older eyes."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.screens import screens, stock

AXE = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "rules": {"color-contrast-enhanced": {"enabled": True}},
    "resultTypes": ["violations"],
}
UNFOLD = "for (const fold of document.querySelectorAll('details')) fold.open = true"
# A sheet for the browser to print is a picture of paper: it keeps the paper's own width and type.
# What is there only for a screen reader is clipped away on purpose.
ON_SCREEN = """[...document.querySelectorAll('body *')].filter((each) => each.checkVisibility()
    && !each.closest('.paper *, svg *, option, .visually-hidden *')
    && getComputedStyle(each).clipPath == 'none')"""
NAMED = "(each) => each.outerHTML.slice(0, 110)"
SPILLING = f"""() => {ON_SCREEN}.filter((each) => {{
    const box = each.getBoundingClientRect();
    const holder = each.closest('.panel, .sides li, .button, .card, .alert, .chips span') ?? document.body;
    const room = holder.getBoundingClientRect();
    const whole = each.matches('.numeric, .card, .button, button, .chips span');
    const clipped = whole && each.scrollWidth > each.clientWidth + 1;
    return clipped || box.width && (box.left < room.left - 1 || box.right > Math.min(320, room.right) + 1);
}}).map({NAMED})"""
TOO_SMALL = f"""() => {ON_SCREEN}.filter((each) => {{
    const worded = [...each.childNodes].some((node) => node.nodeType == 3 && node.data.trim());
    if (worded && parseFloat(getComputedStyle(each).fontSize) < 19) return true;
    if (!each.matches('a, button, summary, input, select, textarea')) return false;
    const target = each.matches('[type=radio], [type=checkbox]') ? each.labels[0] : each;
    const box = target.getBoundingClientRect();
    return Math.min(box.width, box.height) < 47.5;
}}).map({NAMED})"""


@pytest.fixture
def games(server):
    return stock(server)


@pytest.mark.parametrize(("locale", "scheme"), [("en-US", "light"), ("es-MX", "dark"), ("pt-BR", "light")])
def test_axe_finds_nothing_and_text_and_targets_are_large(new_phone, games, locale, scheme):
    # The window is as tall as the longest form. In a short one, axe counts a target that happens to lie
    # half under a bottom bar as too small, though one scroll frees it.
    phone, found = (
        new_phone(locale=locale, color_scheme=scheme, viewport={"width": 390, "height": 16_000}),
        {},
    )
    for screen in screens(phone, games):
        phone.page.evaluate(UNFOLD)
        violations = Axe().run(phone.page, options=AXE).response["violations"]
        faults = [
            (rule["id"], node["html"][:110], node["failureSummary"])
            for rule in violations
            for node in rule["nodes"]
        ]
        if faults := faults + phone.page.evaluate(TOO_SMALL):
            found[screen] = faults[:3]
    assert found == {}


@pytest.mark.parametrize("locale", ["en-US", "es-MX", "pt-BR"])
def test_at_320_px_with_text_at_200_percent_nothing_spills_or_is_clipped(new_phone, games, locale):
    phone, found = new_phone(locale=locale, viewport={"width": 320, "height": 568}), {}
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for screen in screens(phone, games):
        phone.page.evaluate(UNFOLD)
        if not phone.page.locator(".paper").count():
            assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == "38px"
        sideways = phone.page.evaluate("document.documentElement.scrollWidth") > 320
        if faults := phone.page.evaluate(SPILLING) + ["scrolls sideways"] * sideways:
            found[screen] = faults[:3]
    assert found == {}


def test_the_tour_of_screens_leaves_no_page_out(phone, games, app):
    routes, visited = app.url_map.bind(""), set()
    for _ in screens(phone, games):
        visited.add(routes.match(urlsplit(phone.page.url).path)[0])
    pages = {
        rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods and "." not in rule.rule
    }
    not_pages = {
        "static",
        "api.read",
        "scoreboard.board",
        "entry.entered",
        "pwa.ahead",
        "pwa.start",
    }
    assert pages - visited == not_pages

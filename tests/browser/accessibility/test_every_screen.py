"""Every screen, held to the bar for older eyes."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.accessibility.screens import screens, stock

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
    // A person's own spreadsheet keeps its columns, and slides sideways within its frame.
    if (each.matches('.file-grid *')) return false;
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


NOT_PAGES = {
    "static",
    "scoreboard.board",
    "entry.entered",
    "pwa.ahead",
    "pwa.start",
    "new_game.follow",
    "club.board",
    "club.of_game",
    "club_room.board",
    "club_room.table",
}


def resize(page, devtools, width, height, text):
    page.set_viewport_size({"width": width, "height": height})
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})


def hard_to_see_or_tap(page):
    violations = Axe().run(page, options=AXE).response["violations"]
    faults = [
        (rule["id"], node["html"][:110], node["failureSummary"])
        for rule in violations
        for node in rule["nodes"]
    ]
    return faults + page.evaluate(TOO_SMALL)


def spilling(page):
    if not page.locator(".paper").count():
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "38px"
    sideways = page.evaluate("document.documentElement.scrollWidth") > 320
    return page.evaluate(SPILLING) + ["scrolls sideways"] * sideways


@pytest.mark.parametrize(("locale", "scheme"), [("en-US", "light"), ("es-MX", "dark"), ("pt-BR", "light")])
def test_every_page_passes_axe_is_large_and_is_whole_at_320_px_with_text_at_200_percent(
    new_phone, server, app, locale, scheme
):
    phone = new_phone(locale=locale, color_scheme=scheme)
    page, devtools = phone.page, phone.context.new_cdp_session(phone.page)
    routes, visited, found = app.url_map.bind(""), set(), {}
    resize(page, devtools, 320, 568, 32)
    for screen in screens(phone, stock(server)):
        path = urlsplit(page.url).path
        visited.add(routes.match(path, "GET" if routes.test(path) else "POST")[0])
        page.evaluate(UNFOLD)
        faults = spilling(page)
        # As tall as the page. In a short window, axe counts a target that happens to lie half under a
        # bottom bar as too small, though one scroll frees it.
        resize(page, devtools, 390, 568, 16)
        resize(page, devtools, 390, page.evaluate("document.documentElement.scrollHeight") + 1000, 16)
        if faults := faults + hard_to_see_or_tap(page):
            found[screen] = faults[:3]
        resize(page, devtools, 320, 568, 32)
    assert found == {}
    rules = app.url_map.iter_rules()
    pages = {rule.endpoint for rule in rules if "GET" in rule.methods and "." not in rule.rule}
    assert {name for name in pages - visited if not name.startswith("api.")} == NOT_PAGES

"""The app mounted under a path, as a host that shares its site with others mounts it."""

import re
from collections import deque
from contextlib import suppress
from copy import copy
from functools import partial
from io import BytesIO
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from flask import request, request_finished, request_started
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.games import REFERENCE_ROUND, REFERENCE_RULES, TWO_TEAMS
from tests.web.visitor import Visitor, words

PREFIX = "/club/cards"
ADDRESS_ATTRIBUTES = ("href", "src", "action", "formaction")
TYPED = {"total_table": "200", "title": "Tuesday club", "player": "Di", "old": "Ana", "new": "Anna"}
#: After these, links found earlier are dead. So the test presses them itself, last.
DESTRUCTIVE = ("Take back", "End the game now", "Delete these rules", "Delete this game", "Replace the links")


def outside(environ, start_response):
    pytest.fail(f"{environ['PATH_INFO']} is outside the prefix")


@pytest.fixture
def mounted(app):
    """Over HTTPS, so that pages refer to the manifest too."""
    app.config["PREFERRED_URL_SCHEME"] = "https"
    app.wsgi_app = DispatcherMiddleware(outside, {PREFIX: app.wsgi_app, "/other": app.wsgi_app})
    return app


def start_game(client, entries, group=None):
    document = {"rules": REFERENCE_RULES, "sides": TWO_TEAMS, "group": group}
    made = client.post(f"{PREFIX}/api/v1/games", json=document)
    for n in range(entries):
        slot = f"{made.location}/rounds/{n // 2 + 1}/sides/{n % 2}"
        assert client.put(slot, json={"entry": REFERENCE_ROUND[n % 2], "override": "Yes"}).status_code == 200
    return made.json


def addresses_on(page):
    """Whatever a browser or a script could go to: links, sources, actions, and paths in data attributes."""
    for element in page.all("*"):
        for name, value in element.attrib.items():
            is_address = name in ADDRESS_ATTRIBUTES or value.startswith("/")
            if is_address and not value.startswith(("sms:", "mailto:")):
                yield name, urljoin(page.url, value)


class Crawler:
    """Follows each kind of link and presses each kind of button once, with no script. Links go first."""

    def __init__(self, app):
        self.visitor, self.routes = Visitor(app), app.url_map.bind("localhost")
        self.links, self.buttons, self.seen = deque(), deque(), set()

    def open(self, address):
        return copy(self.visitor).open(address)

    def crawl(self, *pages):
        for page in pages:
            self.check(page)
        while self.links or self.buttons:
            self.check((self.links or self.buttons).popleft()())

    def check(self, page):
        assert page.status < 500, page.url
        if page.response.mimetype != "text/html":
            return
        for name, address in addresses_on(page):
            parts = urlsplit(address)
            assert f"{parts.path}/".startswith(f"{PREFIX}/"), f"{name}={address} on {page.url}"
            if name not in ("action", "formaction") and self.is_new(parts.path, *parse_qs(parts.query)):
                self.links.append(partial(self.open, f"{parts.path}?{parts.query}"))
        for form in page.all("form:not([hidden])"):
            for button in form.iter("button"):
                if button.get("type") != "button" and words(button) not in DESTRUCTIVE:
                    self.add_button(copy(page), form, words(button))

    def add_button(self, page, form, button):
        if form.get("method") != "post":
            # Such a form's fields take the place of the page's query.
            page.url = urlsplit(page.url).path
        names = {field.get("name") for field in form.iter() if field.get("type") != "hidden"}
        if self.is_new(urlsplit(form.get("action") or page.url).path, button):
            typed = {name: text for name, text in TYPED.items() if name in names}
            self.buttons.append(partial(page.press, button, **typed))

    def is_new(self, path, *details):
        kind = (self.route_of(path), *details)
        new = kind not in self.seen
        self.seen.add(kind)
        return new

    def route_of(self, path):
        """Its pattern, so that one round or game stands for all. A path with no route stands for itself."""
        for method in ("GET", "POST"):
            with suppress(HTTPException):
                return self.routes.match(path.removeprefix(PREFIX), method, return_rule=True)[0].rule
        return path


def test_no_link_form_or_redirect_leaves_the_prefix(mounted):
    crawler = Crawler(mounted)
    client = crawler.visitor.client
    finished = start_game(client, entries=8)
    group = f"{PREFIX}/h/{finished['group_key']}"
    playing = start_game(client, entries=3, group=finished["group_key"])
    reached = set()

    def note(_app, response):
        if response.status_code < 400:
            reached.add(request.endpoint)

    with request_finished.connected_to(note, mounted):
        upload, sheet = crawler.open(f"{group}/import"), BytesIO(b"Round,North,South\n1,865,495\n")
        upload.open(
            upload.url, "POST", data={"csrf_token": upload.value("csrf_token"), "file": (sheet, "a.csv")}
        )
        games = [f"{PREFIX}/g/{key}" for key in (playing["key"], finished["key"], playing["watch_key"])]
        unlinked = [f"{games[1]}/next", f"{PREFIX}/offline", f"{PREFIX}/nowhere", f"{games[0]}/rounds/9"]
        # A phone with no cookie is offered the sample game.
        crawler.crawl(Visitor(mounted).open(PREFIX), *map(crawler.open, [*games, group, *unlinked]), upload)

        doomed = f"{PREFIX}/g/{start_game(client, entries=3, group=finished['group_key'])['key']}"
        house_rules = crawler.open(f"{group}/rules/new").press("Save", title="Doomed")
        crawler.crawl(
            house_rules.follow("Edit").press("Delete these rules"),
            crawler.open(f"{doomed}/rounds/2").press("Take back"),
            crawler.open(f"{doomed}/details").press("End the game now"),
            crawler.open(f"{doomed}/details").press("Delete this game"),
        )
        for path in (f"{doomed}/share", f"{group}/connect"):
            crawler.check(crawler.open(path).press("Replace the links"))

    pages = {name for name in mounted.view_functions if not name.startswith("api.")}
    only_for_scripts = {"scoreboard.board", "entry.preview", "pwa.ahead", "pwa.service_worker", "pwa.start"}
    assert pages - reached - only_for_scripts == set()


def test_the_cookie_is_sent_only_under_the_prefix(mounted):
    answer = mounted.test_client().get(f"{PREFIX}/rules?speak=es")
    assert answer.location == f"https://localhost{PREFIX}/rules"
    assert f"Path={PREFIX}" in answer.headers["Set-Cookie"].split("; ")


def test_with_no_prefix_the_cookie_is_for_the_whole_site(client):
    assert "Path=/" in client.get("/?speak=es").headers["Set-Cookie"].split("; ")


def test_what_an_installed_app_is_told_stays_under_the_prefix(mounted):
    client = mounted.test_client()
    key = start_game(client, entries=0)["key"]
    client.get("/other/service-worker.js")
    for path in (f"/app.webmanifest?game={key}", f"/g/{key}/ahead", "/service-worker.js"):
        addresses = re.findall("""["'](/.*?)["']""", client.get(PREFIX + path).text)
        assert addresses
        assert [address for address in addresses if not address.startswith(f"{PREFIX}/")] == []
    assert client.get(f"{PREFIX}/start?game={key}").location == f"{PREFIX}/g/{key}"


def test_a_cached_scoreboard_is_not_served_under_another_prefix(mounted):
    client = mounted.test_client()
    key = start_game(client, entries=2)["key"]
    for path in (f"/g/{key}", f"/g/{key}/board"):
        assert PREFIX in client.get(PREFIX + path).text
        assert PREFIX not in client.get(f"/other{path}").text


def test_the_links_in_the_qr_codes_hold_the_prefix(mounted):
    visitor = Visitor(mounted)
    game = start_game(visitor.client, entries=0)
    links = visitor.open(f"{PREFIX}/g/{game['key']}/share").text(".link").split()
    assert [urlsplit(link).path for link in links] == [f"{PREFIX}/g/{game[k]}" for k in ("key", "watch_key")]


@pytest.mark.parametrize("path", ["/g/{}/board", "/g/{}/rounds/1/entered", "/api/v1/games/{}"])
def test_an_unchanged_poll_is_still_answered_without_flask(mounted, path):
    client = mounted.test_client()
    address = f"{PREFIX}{path.format(start_game(client, entries=0)['key'])}?lang=en"
    tag, started = client.get(address).headers["ETag"], []
    with request_started.connected_to(lambda app: started.append(app), mounted):
        assert client.get(address, headers={"If-None-Match": tag}).status_code == 304
    assert started == []

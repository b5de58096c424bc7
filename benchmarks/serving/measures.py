"""Each measure yields `(what, figure, target, whether it is met)`."""

import asyncio
import json
import random
from datetime import date
from statistics import median, quantiles
from time import perf_counter

import psutil

from benchmarks.serving.load import Call, Line, once, rate, times
from benchmarks.serving.stock import SLOTS
from tests.club_nights import people
from tests.games import REFERENCE_ROUND, REFERENCE_RULES, TWO_TEAMS

TURNS = 7
#: With several connections, passing work between threads slows the bare route too, which flatters a share.
CONNECTIONS = (1, 4)
PHONES, TABLES, POLL_EVERY, SAVES_A_SECOND, CLUB_SECONDS = 600, 150, 2, 5, 30
#: Of those tables, these are one club night's, and these many screens show its room.
NIGHT_TABLES, ROOM_SCREENS = 30, 10


def p99(seconds):
    return quantiles(seconds, n=100, method="inclusive")[98] * 1000


async def as_a_phone(port, path):
    """The page, asked for with the cookie that the first visit gave."""
    cookie = (await once(port, Call(path))).header("Set-Cookie").split(";")[0]
    return Call(path, headers={"Cookie": cookie})


async def unchanged(port, path):
    return Call(path, 304, headers={"If-None-Match": (await once(port, Call(path))).header("ETag")})


async def new_game(port):
    call = Call("/api/v1/games", 201, "POST", body={"rules": REFERENCE_RULES, "sides": TWO_TEAMS})
    return json.loads((await once(port, call)).body)["key"]


def save(key, slot):
    path = f"/api/v1/games/{key}/rounds/{slot.round}/sides/{slot.side}"
    return Call(path, method="PUT", body={"entry": REFERENCE_ROUND[slot.side]})


async def shares(port, bare, key):
    meld = {"ask": "meld", "rules": "classic", "cards": "K K K 2"}
    for what, call, target in (
        ("unchanged poll, from a page", await unchanged(port, f"/g/{key}/board?lang=en"), 0.6),
        ("unchanged poll, from the API", await unchanged(port, f"/api/v1/games/{key}"), 0.6),
        ("meld verdict", Call("/api/v1/judge", method="POST", body=meld), 0.5),
        ("scoreboard of a four-round game", await as_a_phone(port, f"/g/{key}"), 0.25),
    ):
        for lines in CONNECTIONS:
            turns = [
                (await rate(port, call, 0.5, lines), await rate(bare, Call("/"), 0.5, lines))
                for _ in range(TURNS)
            ]
            share, (ours, theirs) = median(a / b for a, b in turns), map(median, zip(*turns, strict=True))
            figure = f"{share:.2f} ({ours:,.0f} against {theirs:,.0f} a second)"
            yield f"{what}, {lines} at a time", figure, f"≥ {target}", share >= target


async def durable_save(port, bare):
    ours, theirs = [], []
    for _ in range(25):
        key = await new_game(port)
        ours += await times(port, [save(key, slot) for slot in SLOTS])
        theirs += await times(bare, [Call("/row", method="PUT")] * len(SLOTS))
    yield ratio("durable save", ours, theirs, 3)


def ratio(what, ours, theirs, most):
    a, b = median(ours), median(theirs)
    return what, f"{a / b:.2f}× ({a * 1000:,.1f} against {b * 1000:,.1f} ms)", f"≤ {most}×", a / b <= most


async def club_night(port, group_key):
    body = {"rules": REFERENCE_RULES, "players": people(4 * NIGHT_TABLES)}
    made = await once(port, Call(f"/api/v1/groups/{group_key}/nights", 201, "POST", body=body))
    return json.loads((await once(port, Call(f"{made.header('Location')}/sittings", 201, "POST"))).body)


async def club(port, pid, group_key):
    """Every save is at one of the night's tables, so its room has changed at every poll."""
    night = await club_night(port, group_key)
    scoring = [table["key"] for table in night["sittings"][0]["tables"]]
    keys = scoring + [await new_game(port) for _ in range(TABLES - NIGHT_TABLES)]
    room, organiser = f"/room/{night['room_key']}", f"/h/{group_key}/nights/{night['id']}"
    # The room is on the wall before play begins.
    await times(port, [Call(organiser), Call(room)])
    chance, taken, errors, memory = random.Random(1), [], [], []
    start = perf_counter() + 0.5

    async def at(moment, line, call):
        """Timed from when it was due, so that a server which falls behind cannot hide it."""
        await asyncio.sleep(start + moment - perf_counter())
        try:
            await line.send(call)
            taken.append(perf_counter() - start - moment)
            errors.extend([line.status] * (line.status not in (200, 304)))
        except (OSError, EOFError, RuntimeError) as fault:
            errors.append(fault)
            line.close()

    async def phone(board, offset):
        line, tag = Line(port), ""
        for moment in range(0, CLUB_SECONDS, POLL_EVERY):
            await at(
                moment + offset, line, Call(f"{board}/board?lang=en", None, headers={"If-None-Match": tag})
            )
            tag = line.header("ETag")
        line.close()

    async def scorers():
        line = Line(port)
        saves = [save(key, slot) for slot in SLOTS for key in scoring]
        for number in range(CLUB_SECONDS * SAVES_A_SECOND):
            await at(number / SAVES_A_SECOND, line, saves[number])
            server = psutil.Process(pid)
            if number % 25 == 24:
                memory.append(sum(each.memory_info().rss for each in (server, *server.children())) / 1e6)
        line.close()

    boards = [f"/g/{keys[n % TABLES]}" for n in range(PHONES)] + [room] * ROOM_SCREENS + [organiser]
    phones = (phone(board, chance.uniform(0, POLL_EVERY)) for board in boards)
    await asyncio.gather(scorers(), *phones)
    yield f"{PHONES} phones: errors", f"{len(errors)} in {len(taken):,} requests", "0", not errors
    yield f"{PHONES} phones: p99", f"{p99(taken):.0f} ms", "< 100 ms", p99(taken) < 100
    yield f"{PHONES} phones: memory", f"{max(memory):.0f} MB", "< 120 MB", max(memory) < 120


async def many_games(few, many):
    """Each is `(port, group key, game key)`."""
    for what, path in (("scoreboard", "/g/{2}"), ("home page", "/h/{1}")):
        calls = [(place[0], await as_a_phone(place[0], path.format(*place))) for place in (many, few)]
        ours, theirs = [], []
        for _ in range(20):
            for taken, (port, call) in zip((ours, theirs), calls, strict=True):
                taken += await times(port, [call] * 20)
        yield ratio(f"{what}, 10,000 games against 10", ours, theirs, 1.25)


async def pdf(port, key, game, pid):
    from weasyprint import HTML

    from scorekeeper.sheets import PrintOptions, filled_sheet

    html, call = (
        filled_sheet(game, date.today(), PrintOptions()).html(),
        Call(f"/api/v1/games/{key}/sheet.pdf"),
    )
    ours, theirs = [], []
    for _ in range(TURNS + 1):
        ours += await times(port, [call])
        started = perf_counter()
        HTML(string=html).write_pdf(pdf_tags=True)
        theirs.append(perf_counter() - started)
    yield ratio("filled PDF, warm", ours[1:], theirs[1:], 1.5)
    poll = await unchanged(port, f"/g/{key}/board?lang=en")
    quiet = await polls_until(port, poll, asyncio.create_task(asyncio.sleep(4)))
    busy = await polls_until(port, poll, asyncio.create_task(times(port, [call] * 12)))
    yield (
        "polls while PDFs are made: p99",
        f"{p99(busy):.1f} ms ({p99(quiet):.1f} otherwise)",
        "< 100 ms",
        p99(busy) < 100,
    )
    worker = sum(each.memory_info().rss for each in psutil.Process(pid).children()) / 1e6
    yield "the PDF worker, once something is printed", f"{worker:.0f} MB", "none", None


async def polls_until(port, poll, work):
    line, taken = Line(port), []
    while not work.done():
        taken.append(await line.timed(poll))
        await asyncio.sleep(0.01)
    line.close()
    await work
    return taken

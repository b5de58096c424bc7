"""Real servers, killed and raced. Each writer corrects one entry again and again, to its revision number."""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

from tests.games import TWO_TEAMS
from tests.serving import Server


def new_game(server):
    return server.api("POST", "/games", {"rules": "classic", "sides": TWO_TEAMS})[1]["key"]


def put(server, key, side, revision, note=""):
    body = {"entry": {"table": 5 * revision, "note": note}, "replaces": revision - 1 or None, "override": "x"}
    return server.api("PUT", f"/games/{key}/rounds/1/sides/{side}", body)[0]


def saved(server, key, side):
    found = server.api("GET", f"/games/{key}")[1]["rounds"][0]["sides"][side]
    assert found["entry"]["table"] == 5 * found["revision"]
    return found


@pytest.mark.slow
def test_every_confirmed_save_survives_a_kill_and_a_retry_lands_once(tmp_path):
    def write(slot):
        try:
            while True:
                assert put(server, *slot, confirmed[slot] + 1) == 200
                confirmed[slot] += 1
        except (OSError, HTTPException, ValueError):
            return

    with ThreadPoolExecutor(4) as writers, Server(tmp_path / "data") as server:
        confirmed = {(key, side): 0 for key in (new_game(server), new_game(server)) for side in (0, 1)}
        for kill in (1, 2, 3):
            writing = [writers.submit(write, slot) for slot in confirmed]
            while min(confirmed.values()) < 5 * kill and not any(writer.done() for writer in writing):
                time.sleep(0.003)
            server.kill()
            for writer in writing:
                writer.result()
            server.start()
            for slot, revision in confirmed.items():
                assert revision >= 5 * kill
                assert saved(server, *slot)["revision"] in (revision, revision + 1)
                assert put(server, *slot, revision + 1) == 200
                assert saved(server, *slot)["revision"] == revision + 1
                confirmed[slot] += 1


@pytest.mark.slow
@pytest.mark.slow
def test_of_writers_racing_in_two_processes_exactly_one_wins_each_entry(tmp_path):
    with Server(tmp_path / "data") as one, Server(tmp_path / "data") as other, ThreadPoolExecutor(8) as pool:
        key = new_game(one)
        for revision in range(1, 11):
            racing = {
                (side, note): pool.submit(put, server, key, side, revision, note)
                for side in (0, 1)
                for note, server in zip("abcd", (one, other) * 2, strict=True)
            }
            for side in (0, 1):
                answers = {note: racing[side, note].result() for note in "abcd"}
                assert sorted(answers.values()) == [200, 409, 409, 409]
                for server in (one, other):
                    found = saved(server, key, side)
                    assert (found["revision"], answers[found["entry"]["note"]]) == (revision, 200)

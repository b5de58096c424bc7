"""Write this version's database for later versions to open: `python -m tests.storage.write_kept_database`.

Run it once for each release, and never again for a version that has been released.
"""

import json
import shutil
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from scorekeeper.rules.rule_sets import read_rule_set
from scorekeeper.services import Services
from scorekeeper.sheets import Printer
from scorekeeper.web.app import create_app
from scorekeeper.web.site import Site
from tests.games import REFERENCE_ROUND, REFERENCE_RULES, TWO_TEAMS
from tests.serving import ROOT

KEPT = Path(__file__).parent / "kept"
WAYS = {
    "totals": REFERENCE_ROUND[1],
    "tally": {"books": {"clean": 1}, "table": {"20": 3, "10": 7}, "left": {"5": 2}},
    "melds": {"melds": ["7xK", "5x9 2 JK", "4 4 4"], "left": "K K"},
}


def summary(game):
    return {
        "totals": game["totals"],
        "rounds": [
            [side and [side["revision"], side["total"], len(side["problems"])] for side in played["sides"]]
            for played in game["rounds"]
        ],
    }


def play(services, client):
    group, keys = services.groups.home_key(), {}

    def start(name):
        body = {"rules": REFERENCE_RULES, "sides": TWO_TEAMS, "group": group}
        keys[name] = client.post("/api/v1/games", json=body).json["key"]
        return keys[name]

    def put(key, side, entry, **more):
        answer = client.put(f"/api/v1/games/{key}/rounds/1/sides/{side}", json={"entry": entry, **more})
        assert answer.status_code == 200, answer.text

    for way, entry in WAYS.items():
        put(start(way), 0, REFERENCE_ROUND[0])
        put(keys[way], 1, entry)
    put(start("a kept problem"), 0, {"table": 50, "went_out": True}, override="We allowed it")
    key = start("a correction, an undo and a rule change")
    put(key, 0, REFERENCE_ROUND[0] | {"table": 500})
    put(key, 0, REFERENCE_ROUND[0], replaces=1)
    put(key, 1, REFERENCE_ROUND[1])
    put(key, 1, REFERENCE_ROUND[1] | {"table": 300}, replaces=1)
    services.games.undo(key, 4)
    services.games.change_rules(key, read_rule_set({"extends": "family", "threes": {"red_held": 100}}))
    return {
        name: {"key": key, "expected": summary(client.get(f"/api/v1/games/{key}").json)}
        for name, key in keys.items()
    }


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder, closing(Printer()) as printer:
        services = Services(Path(folder))
        with closing(services.store):
            games = play(services, create_app(services, Site(), printer).test_client())
        shutil.copyfile(services.store.path, KEPT / f"{version}.db")
    (KEPT / f"{version}.json").write_text(json.dumps(games, indent=1) + "\n")

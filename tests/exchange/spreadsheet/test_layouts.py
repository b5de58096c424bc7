"""Each way of keeping scores gives the right games, or a question."""

import csv
import json
from contextlib import suppress
from datetime import date
from io import StringIO
from itertools import accumulate
from random import Random

import pytest

from scorekeeper.exchange.import_options import AmbiguousFile, ColumnRole, OpenQuestion, RowRole
from scorekeeper.parsing.phrases import InputError
from scorekeeper.stats.players import people
from scorekeeper.storage.tables.game_search import DateRange
from scorekeeper.wording.language import say
from tests.exchange.spreadsheet.habits import is_asked_about, simulated_rounds, written
from tests.exchange.spreadsheet.sheets import NOW, SAMPLES, games, read, sample

TODAY = "2026-05-01"
PAIRS = {"Nora and Felix": 7640, "Greta and Hugo": 6920}
FIRST = {"North": 5910, "South": 5070}
#: Each file's games, and how many players they name.
RIGHT = {
    "past-games": ([("2026-03-14", FIRST), ("2026-04-03", {"East": 7150, "West": 7150})], 4),
    "score-pad": ([(TODAY, FIRST)], 0),
    "no-round-column": (
        [
            ("2025-02-08", {"Nora": 5745, "Felix": 5115, "Greta": 4495}),
            ("2025-02-15", {"Nora": 4740, "Felix": 5685, "Greta": 4885}),
        ],
        3,
    ),
    "running-totals": ([(TODAY, PAIRS)], 4),
    "partners": ([(TODAY, PAIRS | {"Inês and Omar": 5225})], 6),
    "counter-column": (
        [("2025-03-01", {"Nora": 5780, "Felix": 5430}), ("2025-03-01", {"Nora": 5480, "Felix": 6105})],
        2,
    ),
    "sat-out": ([(TODAY, {"Nora": 5780, "Felix": 5430, "Greta": 5545})], 3),
    "rounds-across": ([(TODAY, PAIRS)], 4),
    "final-scores": (
        [
            ("2025-04-05", PAIRS),
            ("2025-04-12", {"Nora and Felix": 104250, "Greta and Hugo": 98875}),
            ("2025-04-19", {"Nora and Felix": 5980, "Greta and Hugo": 8115}),
        ],
        4,
    ),
}


def saved(rows, separator=",", encoding="utf-8"):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def respelt(rows, style):
    def cell(text):
        with suppress(ValueError):
            return date.fromisoformat(text).strftime(style)
        return text

    return [list(map(cell, row)) for row in rows]


def resavings(rows):
    yield from (saved(rows, ";", "cp1252"), saved(rows, "\t", "utf-16"), saved(rows, "|", "utf-8-sig"))
    yield from (saved([list(map(case, row)) for row in rows]) for case in (str.upper, str.lower, str.title))
    yield from (saved(respelt(rows, style)) for style in ("%B %d, %Y", "%d-%b-%y", "%Y/%m/%d 19:30"))
    yield from (saved([*rows[:at], [""] * len(rows[0]), *rows[at:]]) for at in range(len(rows) + 1))
    yield saved([line for row in rows for line in (row, [])])
    yield from (saved([title, [], *rows]) for title in (["Hand and Foot"], ["Tuesdays", "2025"], ["A", "B"]))
    yield saved([["", *row, ""] for row in rows])


@pytest.mark.parametrize("name", RIGHT)
def test_each_sample_gives_its_games_however_it_is_saved(name):
    choices = {"scores": "running"} if name == "running-totals" else {}
    records = read(sample(name), **choices)[0]
    players = {player for record in records for player in people(record.game.table)}
    assert (games(sample(name), **choices), len(players)) == RIGHT[name]
    assert all(record.scores.finished for record in records)

    def essence(found):
        return [(one.uid, one.played_on, one.scores.totals, people(one.game.table)) for one in found]

    for file in resavings(list(csv.reader(StringIO(sample(name))))):
        assert essence(read(file, **choices)[0]) == essence(records), file


@pytest.mark.slow
@pytest.mark.slow
def test_games_written_with_any_mix_of_habits_come_back():
    asked, unnoticed, running = 0, 0, 0
    for seed in range(400):
        file, choices, records = written(seed), {}, None
        while records is None:
            try:
                records = read(file.text, **choices)[0]
            except AmbiguousFile as question:
                if question.field in choices:
                    raise
                choices[question.field] = file.answers[question.field]
        found = [
            (
                one.played_on,
                {frozenset(one.game.table.players(s)): t for s, t in enumerate(one.scores.totals)},
            )
            for one in records
        ]
        right = found == [(day or NOW.date(), totals) for day, totals in file.games]
        asked, running = asked + bool(choices), running + ("running" in file.habits)
        # Running totals that barely climb cannot be told from rounds.
        if not right and "running" in file.habits and "scores" not in choices:
            unnoticed += 1
        else:
            assert right, file.text
            assert all(one.scores.finished for one in records), file.text
    assert asked < 80
    assert unnoticed < 0.05 * running


@pytest.mark.slow
def test_running_totals_are_asked_about_and_ordinary_pads_seldom_are():
    dice = Random(7)
    played = [simulated_rounds(dice) for _ in range(300)]
    assert sum(map(is_asked_about, played)) < 300 / 20
    assert sum(is_asked_about([*map(accumulate, game)]) for game in played) > 0.9 * 300


def test_a_total_settles_running_totals_and_a_choice_may_not_contradict_it():
    file = sample("running-totals")
    with pytest.raises(OpenQuestion) as asked:
        read(file)
    assert all(total in say(asked.value.reason) for total in ("7,640", "17,375"))
    (record,), remarks = read(file + "Total,7640,6920\n")
    assert [played.sides[0].total for played in record.scores.rounds] == [1450, 1825, 1735, 2630]
    assert "Scores are read as running totals." in remarks
    assert games(file + "Total,17375,16125\n") == games(file, scores="rounds")
    with pytest.raises(InputError, match="The total for"):
        read(file + "Total,17375,16125\n", scores="running")


ROUNDS = "1450,980\n825,1910\n2735,445\n630,1585\n"
ONE = {"Nora": 5640, "Felix": 4920}
OTHER_LAYOUTS = {
    "no headings": (
        "1,1450,980\n2,825,1910\n3,2735,445\n4,630,1585\n",
        [{"Player 1": 5640, "Player 2": 4920}],
    ),
    "no headings, across": ("Nora,1450,825,2735,630,5640\nFelix,980,1910,445,1585,4920\n", [ONE]),
    "no headings, names between": ("2025-01-05,Nora,5640,Felix,4920\n", [ONE]),
    "a total with no label": (f"Nora,Felix\n{ROUNDS}5640,4920\n{ROUNDS}", [ONE, ONE]),
    "added up after each round": (
        "Nora,Felix\n1450,980\n825,1910\n2275,2890\n2735,445\n5010,3335\n630,1585\n5640,4920\n",
        [ONE],
    ),
    "one date left out": ("Date,Nora,Felix\n2025-01-05,3000,920\n,640,2000\n2025-01-05,2000,2000\n", [ONE]),
    "captions": (f"Nora,Felix\nGame 1\n{ROUNDS}Game 2\n{ROUNDS}", [ONE, ONE]),
    "other names further down": (
        "Round,Nora,Felix\n1,5640,4920\n\nRound,Greta,Hugo,Omar\n1,5,10,15\n",
        [ONE, {"Greta": 5, "Hugo": 10, "Omar": 15}],
    ),
    "a running total beside each": (
        "Round,Nora,Nora total,Felix,Felix total\n1,5000,5000,920,920\n2,640,5640,4000,4920\n",
        [ONE],
    ),
    "two rows of headings": (
        ",Nora,,Felix,\nRound,Score,Total,Score,Total\n1,5000,5000,920,920\n2,640,5640,4000,4920\n",
        [ONE],
    ),
    "a score and a running total": (
        "round,player,score,total\n1,Nora,5000,5000\n1,Felix,920,920\n2,Nora,640,5640\n2,Felix,4000,4920\n",
        [ONE],
    ),
    "dates across": ("Player,2025-01-05,2025-01-12\nNora,5640,5640\nFelix,4920,4920\n", [ONE, ONE]),
    "games across": ("Name,Game 1,Game 2,Total\nNora,5640,5640,11280\nFelix,4920,4920,9840\n", [ONE, ONE]),
    "rounds across, under Round": ("Round,1,2,3,4\nNora,1450,825,2735,630\nFelix,980,1910,445,1585\n", [ONE]),
    "a column for each round of each": (
        "Date,Nora R1,Nora R2,Felix R1,Felix R2\n" + "2025-01-05,5000,640,920,4000\n" * 2,
        [ONE, ONE],
    ),
    "winner and loser": ("Date,Winner,Score,Loser,Score\n2025-01-05,Nora,5640,Felix,4920\n", [ONE]),
    "a margin, and sums below": (
        "Date,Nora,Felix,By\n2025-01-05,5640,4920,720\n2025-01-12,4000,4100,100\nTotal,9640,9020,\nWins,1,1,\n",
        [ONE, {"Nora": 4000, "Felix": 4100}],
    ),
    "hands that number on": (
        "Date,Hand,Nora,Felix\n2025-01-05,7,5000,920\n,8,640,4000\n2025-01-12,9,5000,920\n,10,640,4000\n",
        [ONE, ONE],
    ),
    "finished another day": ("Date,Round,Nora,Felix\n2025-01-05,1,5000,920\n2025-01-06,2,640,4000\n", [ONE]),
    "only a total for an old game": (
        "Date,Round,Nora,Felix\n2024-01-05,Final,5640,4920\n2025-01-05,1,5000,920\n,2,640,4000\n",
        [ONE, ONE],
    ),
    "no row for a round sat out": (
        "round,player,score\n1,Nora,5000\n1,Felix,920\n2,Nora,640\n2,Felix,4000\n2,Greta,50\n",
        [ONE | {"Greta": 50}],
    ),
}


@pytest.mark.parametrize("layout", OTHER_LAYOUTS)
def test_other_layouts(layout):
    file, expected = OTHER_LAYOUTS[layout]
    assert [totals for _, totals in games(file)] == expected


def test_a_date_above_each_game_is_its_date():
    file = f"March 4, 2025\nNora,Felix\n{ROUNDS}\nDate: 11 March 2025\nNora,Felix\n{ROUNDS}"
    assert games(file) == [("2025-03-04", ONE), ("2025-03-11", ONE)]


def test_eight_rounds_with_nothing_between_them_are_asked_about():
    file = f"Nora,Felix\n{ROUNDS}{ROUNDS}"
    with pytest.raises(OpenQuestion) as asked:
        read(file)
    assert (asked.value.field, asked.value.assumed) == ("rounds", 4)
    assert [len(games(file, rounds=length)) for length in (4, 0)] == [2, 1]


def test_any_role_can_be_chosen():
    file = "Scores,,,\nNora,Felix,Kitty,When\n1450,980,500,x\n825,1910,700,x\n1,1,1,x\n"
    chosen = {"columns": {"kitty": ColumnRole.IGNORED}, "rows": {(None, 5): RowRole.IGNORED}}
    assert games(file, **chosen)[0][1] == {"Nora": 2275, "Felix": 2890}
    assert games(file, columns={"A": ColumnRole.IGNORED})[0][1] == {"Felix": 2891, "Kitty": 1201}
    assert len(games(file, scores="final")) == 3
    assert games("Us,5,10\nThem,15,20\n", transpose=True, heading_row=1, scores="rounds")[0][1] == {
        "Us": 15,
        "Them": 35,
    }
    with pytest.raises(AmbiguousFile, match="exactly one column"):
        read(file, columns={"Kity": ColumnRole.IGNORED})


@pytest.mark.parametrize(
    ("headings", "names", "seats"),
    [
        ("Nora,Felix", None, {"nora", "felix"}),
        ("Nora,Felix", "teams", set()),
        ("Nosotros,Ellos", None, set()),
        ("North/South,East/West", None, set()),
        ("Team A,Team B", None, set()),
        ("Nora's score,Felix score", None, {"nora", "felix"}),
        ('Us (Nora e Zé),"Di, Ed, and Flo"', None, {"nora", "zé", "di", "ed", "flo"}),
    ],
)
def test_a_heading_names_players_unless_it_names_a_team(headings, names, seats):
    assert people(read(f"Round,{headings}\n1,5,10\n", names=names)[0][0].game.table) == seats


def test_games_keep_the_ids_that_the_first_release_gave_them():
    released = json.loads((SAMPLES / "released-ids.json").read_text("utf-8"))
    assert {file: [one.uid for one in read(file, scores="rounds")[0]] for file in released} == released


def test_final_scores_set_no_best_round_and_stay_final_through_an_export(services):
    key = services.groups.home_key()
    services.imports.run(key, sample("final-scores").encode())
    standings = services.record_book.read(key, DateRange()).standings
    assert (list(standings.records.held()), standings.ended_early) == (["best_game"], 0)
    for export in (services.exports.csv(key), services.exports.json(key)):
        again = read(export)[0]
        assert [(one.scores.final_scores_only, one.scores.finished) for one in again] == [(True, True)] * 3


def test_bg_stats_gives_its_hand_and_foot_and_says_what_it_left_out():
    file = (SAMPLES / "bg-stats.json").read_text("utf-8")
    assert games(file) == [("2025-05-10", {"Nora": 6215, "Felix": 5480})]
    assert "Left out: Cribbage" in read(file)[1]
    assert games(file, sheets=("cribbage",))[0][1] == {"Nora": 98, "Felix": 121}
    with pytest.raises(InputError, match="No games of Hand and Foot"):
        read(file.replace("Hand and Foot", "Euchre"))
    with pytest.raises(InputError, match="cannot be read"):
        read(file.replace('"playerRefId": 1', '"playerRefId": []'))


def test_bg_stats_teams_sums_and_plays_with_no_scores():
    seats = [("1", "0", "5000+640"), ("2", "1", 4920), ("3", "0", None), ("3", "1", "4920")]
    scores = [dict(zip(("playerRefId", "team", "score"), seat, strict=True)) for seat in seats]
    play = {"gameRefId": 1, "playDate": "2025-05-10 19:05:00", "usesTeams": True}
    file = json.dumps(
        {
            "players": [{"id": n, "name": name} for n, name in enumerate(["Nora", "Li, F.", "Guest"], 1)],
            "games": [{"id": 1, "name": "Hand & Foot Remastered"}],
            "plays": [play | {"playerScores": scores}, play],
        }
    )
    assert games(file)[0][1] == {"Nora and Guest": 5640, "Li, F. and Guest 2": 4920}
    assert "1 play has no scores to compare, and is left out." in read(file)[1]

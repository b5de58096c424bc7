"""What a change did, and where a game stands, in a sentence."""

from scorekeeper.ledger.changes import Change, Kind
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.scores import Scores, lines_of, score_game
from scorekeeper.rules.phrases import N_
from scorekeeper.wording.language import _, all_of, ngettext
from scorekeeper.wording.names import rules_name, side_name

_DONE = {
    Kind.SAVE: N_("Saved round {round} for {side}."),
    Kind.CORRECT: N_("Corrected round {round} for {side}."),
    Kind.WITHDRAW: N_("Took back round {round} for {side}."),
    Kind.SWAP: N_("Swapped round {round} between {side} and {other}."),
}


def what_changed(game: Game, number: int) -> str:
    undone = False
    while (change := game.changes[number - 1]).undoes:
        number, undone = change.undoes, not undone
    if change.rules:
        done = _("Changed this game’s rules to “{rules}”.", rules=rules_name(change.rules))
    elif not change.slots:
        done = _("Ended the game early.")
    else:
        first, last = next(iter(change.slots)), next(reversed(list(change.slots)))
        side, other = side_name(game.table, first.side), side_name(game.table, last.side)
        done = _(_DONE[change.kind], round=first.round, side=side, other=other)
    return _("Undone: {change}", change=done) if undone else done


def what_followed(game: Game, scores: Scores) -> str:
    """Whether the latest change, being no ordinary save, ended the game, reopened it or changed who won."""
    if not game.changes or game.changes[-1].kind == Kind.SAVE:
        return ""
    before = score_game(game.before(len(game.changes)))
    if before.finished != scores.finished:
        return (
            _("The last change ended the game.")
            if scores.finished
            else _("The last change reopened the game.")
        )
    return _("The last change altered who won.") if before.winners != scores.winners else ""


def headline(game: Game, scores: Scores) -> str:
    """Who leads or who won, and by how much."""
    leaders, best = scores.leaders, max(scores.totals)
    names = [side_name(game.table, side) for side in leaders]
    if not scores.rounds and not scores.finished:
        return _("Ready to play")
    if len(leaders) > 1:
        # "Ana and Bo and Cy and Di" would hide where one side ends.
        tied = all_of(names) if game.table.solo or all(game.table.side_names) else " · ".join(names)
        if scores.finished:
            return _("A tie at {total}: {sides}", total=best, sides=tied)
        return _("Level at {total}: {sides}", total=best, sides=tied)
    margin = best - sorted(scores.totals)[-2]
    # A side that goes by its players' names takes a plural verb.
    players = game.table.players(leaders[0])
    named = len(players) if all(players) and not game.table.side_names[leaders[0]] else 1
    if scores.finished:
        return ngettext(
            "{side} wins by {margin}", "{side} win by {margin}", named, side=names[0], margin=margin
        )
    return ngettext(
        "{side} leads by {margin}", "{side} lead by {margin}", named, side=names[0], margin=margin
    )


def round_title(game: Game, number: int) -> str:
    rounds = game.settings(number).game.rounds
    if number <= rounds:
        return _("Round {round} of {rounds}", round=number, rounds=rounds)
    return _("Extra round {round}", round=number) if rounds else _("Round {round}", round=number)


def what_it_scored(game: Game, change: Change) -> list[tuple[str, int]]:
    """Each side that a change wrote an entry for, with that entry's total under today's rules."""
    return [
        (
            side_name(game.table, slot.side),
            sum(line.points for line in lines_of(saved.entry, game.settings(slot.round))),
        )
        for slot, saved in change.slots.items()
        if saved
    ]

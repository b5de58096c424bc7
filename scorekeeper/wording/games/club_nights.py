"""A club night in words."""

from scorekeeper.club.night import Night, NightTable
from scorekeeper.club.seating import Movement, Wishes
from scorekeeper.wording.language import _, ngettext


def night_name(night: Night) -> str:
    return night.plan.name or _("Club night")


def night_state(night: Night) -> str:
    if night.closed:
        return _("Closed")
    if night.current is None:
        return _("The tables are not drawn yet")
    playing = len(night.current.unfinished)
    state = ngettext("{n} table playing", "{n} tables playing", playing) if playing else _("Finished")
    return f"{_('Sitting {number}', number=night.current.number)} · {state}"


def table_state(table: NightTable) -> str:
    if table.finished:
        return _("Ended early") if table.result.summary["ended_early"] else _("Finished")
    return _("Round {round}", round=table.whole_rounds + 1)


def movements() -> dict[Movement, str]:
    return {
        Movement.NEW_PARTNERS: _("Everyone gets a new partner"),
        Movement.FIXED_PAIRS: _("Partners stay together, and one pair moves on"),
        Movement.WINNERS_UP: _("Winners move up a table, and split"),
    }


def wishes_in_words(wishes: Wishes) -> list[str]:
    return [
        *(_("{one} and {other}: always partners", one=one, other=other) for one, other in wishes.together),
        *(_("{one} and {other}: never partners", one=one, other=other) for one, other in wishes.apart),
    ]


def when_time_is_called(table: NightTable) -> str:
    if not table.whole_rounds:
        return _("No whole round is in, so this game stays open for its totals from paper.")
    if not table.can_end:
        return _("Round {round} has to be finished first.", round=table.whole_rounds + 1)
    ends = _("It ends after round {round}.", round=table.whole_rounds)
    if table.rounds_begun == table.whole_rounds:
        return ends
    half = _(
        "Round {round} is only partly entered, and will not count. The game’s history keeps it.",
        round=table.rounds_begun,
    )
    return f"{ends} {half}"

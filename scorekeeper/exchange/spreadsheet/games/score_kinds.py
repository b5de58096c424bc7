"""Whether a sheet's numbers are rounds, running totals or final scores. Where it cannot tell, it asks."""

from collections.abc import Iterator, Sequence
from math import log
from statistics import fmean, median

from scorekeeper.exchange.import_options import ColumnRole, ImportOptions, OpenQuestion, ScoreKind
from scorekeeper.exchange.spreadsheet.figures import USUAL_GAME
from scorekeeper.exchange.spreadsheet.games.score_pad import PadSide, ScorePad
from scorekeeper.exchange.spreadsheet.games.side_columns import UNNAMED
from scorekeeper.exchange.spreadsheet.layout.sheet_layout import Layout
from scorekeeper.parsing.phrases import Phrase, excerpt

USUAL_ROUNDS = 4
#: Later rounds tend to score more: each by about this share of the first.
_RISE = 0.15
#: How much better running totals must fit before the question is worth asking. `benchmarks.running_totals`
#: measures what this catches and what it costs.
_WORTH_ASKING = 0.05


def with_score_kinds(pads: list[ScorePad], layout: Layout, options: ImportOptions) -> list[ScorePad]:
    """The games, each with its `kind`."""
    pads = [pad for pad in pads if pad.last_round]
    if not layout.columns(ColumnRole.ROUND, ColumnRole.ROUND_SCORE) or options.scores == ScoreKind.FINAL:
        if options.scores == ScoreKind.FINAL or (not options.scores and _are_whole_games(pads, layout)):
            return [game for pad in pads for game in _whole_games(pad)]
        pads = [game for pad in pads for game in _cut(pad, layout, options.rounds) if game.last_round]
    played = [pad for pad in pads if pad.kind != ScoreKind.FINAL]
    usual = ScoreKind(options.scores) if options.scores else _usual_kind(played, layout)
    for pad in played:
        pad.kind = usual if options.scores else _shown_kind(pad) or usual
        if pad.kind in pad.ruled_out:
            raise layout.sheet.row_error(*pad.ruled_out[pad.kind])
    return pads


def running_evidence(pad: ScorePad) -> float:
    """Above 0 where the steps between its cells look more like a game's rounds than the cells do."""
    cells: list[tuple[int, int]] = []
    steps: list[tuple[int, int]] = []
    for side in pad.sides.values():
        before = 0
        for number, figure in side.figures.items():
            cells.append((number, figure))
            steps.append((number, figure - before))
            before = figure
    # Two rounds look like running totals far too easily.
    return log(_misfit(cells) / _misfit(steps)) - (pad.last_round < 3)


def _misfit(scores: Sequence[tuple[int, int]]) -> float:
    """How far scores lie from a gentle rise through the game, or from none. Never quite 0."""
    misfits = []
    for rise in (0, _RISE, 2 * _RISE):
        shape = [1 + rise * (number - 1) for number, _ in scores]
        size = sum(score for _, score in scores) / sum(shape)
        misfits.append(
            fmean((score - size * share) ** 2 for (_, score), share in zip(scores, shape, strict=True))
        )
    return float(min(misfits) ** 0.5 + 1)


def _shown_kind(pad: ScorePad) -> ScoreKind | None:
    if not pad.ruled_out:
        return None
    return ScoreKind.RUNNING if ScoreKind.ROUNDS in pad.ruled_out else ScoreKind.ROUNDS


def _usual_kind(pads: Sequence[ScorePad], layout: Layout) -> ScoreKind:
    """For the games that have no totals to settle it."""
    shown = set(filter(None, map(_shown_kind, pads)))
    unsettled = [pad for pad in pads if not pad.ruled_out and pad.last_round > 1]
    if layout.is_export or not unsettled:
        return ScoreKind.ROUNDS
    look_running = _look_running(unsettled)
    if shown == {ScoreKind.RUNNING} and look_running:
        return ScoreKind.RUNNING
    if not look_running and ScoreKind.RUNNING not in shown:
        return ScoreKind.ROUNDS
    side = _busiest(unsettled[0])
    reason = Phrase(
        "These scores may be running totals. If so, “{side}” ended on {running}. "
        "If each is one round, they add up to {rounds}.",
        side=excerpt(side.label.replace(UNNAMED, "#")),
        running=side.total(ScoreKind.RUNNING),
        rounds=side.total(ScoreKind.ROUNDS),
    )
    raise OpenQuestion(layout.sheet.in_sheet(reason), "scores", ScoreKind.ROUNDS)


def _look_running(pads: Sequence[ScorePad]) -> bool:
    return fmean(map(running_evidence, pads)) > _WORTH_ASKING


def _are_whole_games(pads: Sequence[ScorePad], layout: Layout) -> bool:
    """With no rounds named, a few rows under one date are a game's rounds, or an evening's games."""
    several = [pad for pad in pads if pad.last_round > 1]
    if not several:
        return True
    lengths = [pad.last_round for pad in pads]
    first_games = [pad.with_rounds(sorted(pad.rows)[:USUAL_ROUNDS]) for pad in several]
    if median(lengths) > 2 and _look_running(first_games):
        return False
    large = _typical(several) >= USUAL_GAME
    alike = len(pads) > 1 and len(set(lengths)) == 1 and lengths[0] >= USUAL_ROUNDS
    if alike or (not large and (median(lengths) > 2 or len(pads) == 1)):
        return False
    if large and max(lengths) < USUAL_ROUNDS and 1 in lengths:
        return True
    reason = Phrase("It is not clear whether each row is one round or a whole game.")
    whole = large or median(lengths) < 2
    raise OpenQuestion(
        layout.sheet.in_sheet(reason), "scores", ScoreKind.FINAL if whole else ScoreKind.ROUNDS
    )


def _whole_games(pad: ScorePad) -> Iterator[ScorePad]:
    for number in sorted(pad.rows):
        game = pad.with_rounds([number])
        game.kind = ScoreKind.FINAL
        if game.last_round:
            yield game


def _cut(pad: ScorePad, layout: Layout, length: int | None) -> list[ScorePad]:
    """Rows that nothing in the file parts into games."""
    numbers = sorted(pad.rows)
    totalled = pad.has_totals and len(numbers) < 3 * USUAL_ROUNDS
    if length is None and len(numbers) >= 2 * USUAL_ROUNDS - 1 and not totalled:
        reason = Phrase(
            "Row {row} starts {rounds} rounds with nothing between them. They may be more than one game.",
            row=layout.sheet.row_name(pad.first_row),
            rounds=len(numbers),
        )
        assumed = 0 if len(numbers) % USUAL_ROUNDS else USUAL_ROUNDS
        raise OpenQuestion(layout.sheet.in_sheet(reason), "rounds", assumed)
    if not length or len(numbers) <= length:
        return [pad]
    return [pad.with_rounds(numbers[start : start + length]) for start in range(0, len(numbers), length)]


def _typical(pads: Sequence[ScorePad]) -> float:
    return median(abs(cell) for pad in pads for side in pad.sides.values() for cell in side.figures.values())


def _busiest(pad: ScorePad) -> PadSide:
    return max(pad.sides.values(), key=lambda side: len(side.figures))

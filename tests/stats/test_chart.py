from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.ledger.scores import score_game
from scorekeeper.stats.chart import chart
from tests.ledger.playing import new_game, play, put

SCORES = st.integers(-99_999, 99_999) | st.integers(-3, 3)


@settings(max_examples=30)
@given(st.lists(st.tuples(SCORES, SCORES), min_size=1, max_size=8))
def test_every_point_lies_on_the_scale_that_the_labels_give(rounds):
    scores = score_game(play(new_game({"game": {"rounds": 8}, "opening": {"by_round": [50] * 8}}), *rounds))
    drawn = chart(scores)
    low, high = min(drawn.levels), max(drawn.levels)
    assert (drawn.levels[low], drawn.levels[high], 0 in drawn.levels) == (100, 0, True)
    assert len(drawn.levels) <= 5
    assert len(drawn.marked) <= 5
    assert max(drawn.marked) == len(rounds)
    for side, line in enumerate(drawn.lines):
        for number, (_, y) in enumerate(line):
            total = sum(made[side] for made in rounds[:number])
            assert 0 <= y <= 100
            assert abs(high - y / 100 * (high - low) - total) <= (high - low) / 1000


def test_a_round_with_a_side_missing_is_not_drawn():
    assert chart(score_game(put(new_game(), 1, 0, {"adjustment": 500}))) is None
    game = put(play(new_game(), (100, 200)), 2, 0, {"adjustment": 500})
    assert [played.number for played in chart(score_game(game)).rounds] == [1]

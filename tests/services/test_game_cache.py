from random import Random

import pytest

from scorekeeper.ledger.scores import score_game
from scorekeeper.rules.settings.rule_sets import built_in
from scorekeeper.services import games
from tests.exchange.played import play_at_random


@pytest.mark.parametrize("seed", range(6))
def test_scores_carried_from_change_to_change_equal_those_added_up_afresh(services, monkeypatch, seed):
    carry, agreed = games.score_after, []

    def compared(game, before):
        agreed.append((scores := carry(game, before)) == score_game(game))
        return scores

    monkeypatch.setattr(games, "score_after", compared)
    play_at_random(services, built_in("canasta"), [("", ["Ana"]), ("", ["Bo"])], Random(seed), moves=60)
    assert len(agreed) > 20
    assert all(agreed)

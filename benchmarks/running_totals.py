"""How often a pad with no row of totals is asked about: `python -m benchmarks.running_totals`.

Each simulated game is written twice, as rounds and as running totals. Fewer than 1 in 20 pads of rounds may
raise the question, and every pad of running totals that does not raise it is misread.
"""

import sys
from itertools import accumulate
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.exchange.spreadsheet.habits import is_asked_about, simulated_rounds

GAMES = 5_000


def main() -> int:
    dice, worst = Random(1), 0.0
    for sides in (2, 3, 4):
        games = [simulated_rounds(dice, sides) for _ in range(GAMES)]
        asked = sum(map(is_asked_about, games)) / GAMES
        caught = [(min(map(min, game)) < 0, is_asked_about([*map(accumulate, game)])) for game in games]
        plain, negative = ([hit for lost, hit in caught if lost == kind] for kind in (False, True))
        print(
            f"{sides} sides: asked of {asked:.1%} of pads of rounds; caught {sum(plain) / len(plain):.1%} of "
            f"running totals, and {sum(negative) / len(negative):.1%} of those with a negative round"
        )
        worst = max(worst, asked)
    print(f"Target, under 5%: {'met' if worst < 0.05 else 'MISSED'}")
    return worst >= 0.05


if __name__ == "__main__":
    sys.exit(main())

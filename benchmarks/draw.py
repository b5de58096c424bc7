"""Time the draw for 120 players: `python -m benchmarks.draw`. The exit status is 1 on a miss."""

import sys
from random import Random
from time import process_time

from scorekeeper.club.draw import draw
from scorekeeper.club.seating import Movement, PlayedSitting, Wishes

TARGET_SECONDS = 1
SITTINGS = 8
PLAYERS = [f"Player {number}" for number in range(120)]
PAIRS = tuple(zip(PLAYERS[::2], PLAYERS[1::2], strict=True))


def slowest_sitting(movement: Movement, wishes: Wishes) -> float:
    """Up to three people miss each sitting, so the tables change size."""
    chance, past, times = Random(1), [], []
    for number in range(SITTINGS):
        players, started = chance.sample(PLAYERS, len(PLAYERS) - number % 4), process_time()
        seating = draw(players, wishes, movement, past, str(number))
        times.append(process_time() - started)
        past.append(PlayedSitting(seating, tuple(chance.randrange(2) for _ in seating.tables)))
    return max(times)


def main() -> int:
    print("| movement | no wishes | 40 couples together, 20 apart |\n|---|---|---|")
    slowest = 0.0
    for movement in Movement:
        times = [slowest_sitting(movement, wishes) for wishes in (Wishes(), Wishes(PAIRS[:40], PAIRS[40:]))]
        print(f"| `{movement}` | {times[0]:.2f} s | {times[1]:.2f} s |")
        slowest = max(slowest, *times)
    return slowest >= TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())

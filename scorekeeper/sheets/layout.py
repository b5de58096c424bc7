"""The reader's choices about paper."""

from dataclasses import dataclass

from scorekeeper.rules.shapes import OneOf, Whole

PAPERS = ("letter", "a4")
MOST_COPIES = 20


@dataclass(frozen=True)
class Layout:
    paper: str = "letter"
    large: bool = False
    copies: int = 1

    def __post_init__(self) -> None:
        # The paper names a stylesheet, so it is kept in its usual spelling.
        object.__setattr__(self, "paper", OneOf(PAPERS).read_at("paper", self.paper))
        Whole(1, MOST_COPIES).read_at("copies", self.copies)

    @property
    def room(self) -> float:
        """The width beside a grid's labels, in ems, as `paper.css` leaves it on the narrower paper."""
        return 21.0 if self.large else 35.0

"""Scorekeeper for Hand and Foot. `judge` is the only public name; every submodule is internal."""

from scorekeeper.questions import judge

__all__ = ["judge"]

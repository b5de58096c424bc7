"""What an import found, in the same words for the page and the terminal."""

from dataclasses import dataclass
from datetime import date

from scorekeeper.wording.language import _, ngettext


@dataclass(frozen=True, slots=True)
class ImportedGame:
    uid: str
    played_on: date
    totals: tuple[tuple[str, int], ...]
    finished: bool
    is_new: bool

    def marks(self) -> list[str]:
        return ([] if self.finished else [_("Not finished")]) + ([] if self.is_new else [_("Already here")])


@dataclass(frozen=True)
class ImportReport:
    games: list[ImportedGame]
    #: The names of the house rules that are new to the group.
    house_rules: list[str]
    remarks: list[str]

    @property
    def new(self) -> int:
        return sum(found.is_new for found in self.games)

    def outcome(self, done: bool) -> list[str]:
        if done:
            said = [ngettext("Added {n} game.", "Added {n} games.", self.new)]
        else:
            said = [ngettext("{n} game would be added.", "{n} games would be added.", self.new)]
        if known := len(self.games) - self.new:
            said.append(ngettext("{n} game was already here.", "{n} games were already here.", known))
        if self.house_rules:
            said.append(_("New house rules: {names}", names=", ".join(self.house_rules)))
        return said

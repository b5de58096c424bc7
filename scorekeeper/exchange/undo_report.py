"""A past import and what undoing it does, in the same words for the page and the terminal."""

from dataclasses import dataclass, field
from datetime import date, datetime

from scorekeeper.wording.language import _, ngettext


@dataclass(frozen=True)
class UndoCounts:
    #: Games that the import added.
    removed: int = 0
    #: Games that it merged another copy into.
    put_back: int = 0
    #: Games that it brought back, and changed ones that the person chose to delete.
    deleted: int = 0
    #: Games that have been changed since.
    kept: int = 0
    rules_removed: list[str] = field(default_factory=list)
    rules_put_back: list[str] = field(default_factory=list)
    rules_kept: list[str] = field(default_factory=list)
    nights_removed: int = 0
    nights_put_back: int = 0
    nights_kept: list[str] = field(default_factory=list)

    def sentences(self, done: bool) -> list[str]:
        said = self._done() if done else self._to_do()
        if self.kept:
            said.append(
                ngettext(
                    "{n} game has been changed since the import, so it stays as it is.",
                    "{n} games have been changed since the import, so they stay as they are.",
                    self.kept,
                )
            )
        said += [_("“{name}” has been edited since, so it stays.", name=name) for name in self.rules_kept]
        said += [_("“{name}” has been changed since, so it stays.", name=name) for name in self.nights_kept]
        return said or [_("Nothing is left of this import.")]

    def _to_do(self) -> list[str]:
        said = []
        if n := self.removed:
            said.append(ngettext("{n} game will be removed.", "{n} games will be removed.", n))
        if n := self.put_back:
            said.append(
                ngettext(
                    "{n} game will be as it was before the import.",
                    "{n} games will be as they were before the import.",
                    n,
                )
            )
        if n := self.deleted:
            said.append(
                ngettext(
                    "{n} game will move to “Deleted games”.", "{n} games will move to “Deleted games”.", n
                )
            )
        if names := ", ".join(self.rules_removed):
            said.append(_("House rules to be removed: {names}", names=names))
        if names := ", ".join(self.rules_put_back):
            said.append(_("House rules to be as they were: {names}", names=names))
        if n := self.nights_removed:
            said.append(ngettext("{n} club night will be removed.", "{n} club nights will be removed.", n))
        if n := self.nights_put_back:
            said.append(
                ngettext("{n} club night will be as it was.", "{n} club nights will be as they were.", n)
            )
        return said

    def _done(self) -> list[str]:
        said = []
        if n := self.removed:
            said.append(ngettext("Removed {n} game.", "Removed {n} games.", n))
        if n := self.put_back:
            said.append(
                ngettext(
                    "{n} game is as it was before the import.",
                    "{n} games are as they were before the import.",
                    n,
                )
            )
        if n := self.deleted:
            said.append(
                ngettext("Moved {n} game to “Deleted games”.", "Moved {n} games to “Deleted games”.", n)
            )
        if names := ", ".join(self.rules_removed):
            said.append(_("House rules removed: {names}", names=names))
        if names := ", ".join(self.rules_put_back):
            said.append(_("House rules that are as they were: {names}", names=names))
        if n := self.nights_removed:
            said.append(ngettext("Removed {n} club night.", "Removed {n} club nights.", n))
        if n := self.nights_put_back:
            said.append(ngettext("{n} club night is as it was.", "{n} club nights are as they were.", n))
        return said


@dataclass(frozen=True)
class RecentImport:
    id: int
    file_name: str
    at: datetime
    added: int
    updated: int
    rule_sets: int
    nights: int
    undone: UndoCounts | None = None

    @property
    def outcome(self) -> str:
        if self.undone:
            return _("This import has been undone.")
        said = []
        if n := self.added:
            said.append(ngettext("Added {n} game.", "Added {n} games.", n))
        if n := self.updated:
            said.append(ngettext("Updated {n} game.", "Updated {n} games.", n))
        if n := self.rule_sets:
            said.append(ngettext("Brought {n} set of house rules.", "Brought {n} sets of house rules.", n))
        if n := self.nights:
            said.append(ngettext("Brought {n} club night.", "Brought {n} club nights.", n))
        return " ".join(said)


@dataclass(frozen=True)
class KeptGame:
    played_on: date
    totals: tuple[tuple[str, int], ...]
    key: str


@dataclass(frozen=True)
class UndoReport:
    """What an undo would do or, once the import is `undone`, what it did."""

    of: RecentImport
    counts: UndoCounts
    #: The first few of the games that stay.
    kept: list[KeptGame]
    #: How many of those that stay the import itself added, and so could be deleted with it.
    may_delete: int = 0

"""What an import found, in the same words for the page and the terminal."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum, auto
from functools import cached_property

from scorekeeper.exchange.night_record import NightRecord
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.wording.games.merges import rule_changes
from scorekeeper.wording.language import _, join_with_and, ngettext


class GameStatus(IntEnum):
    """In the order in which they deserve a look."""

    MERGED = auto()
    #: New, but with the date and totals of a game that is here. The person may have it `LEFT_OUT`.
    LOOK_ALIKE = auto()
    LEFT_OUT = auto()
    BROUGHT_BACK = auto()
    DELETED = auto()
    NEW = auto()
    ALREADY_HERE = auto()


@dataclass(frozen=True, slots=True)
class ImportedGame:
    """A game as the import leaves it."""

    uid: str
    played_on: date
    totals: tuple[tuple[str, int], ...]
    finished: bool
    status: GameStatus
    #: How many questions its scoreboard asks.
    clashes: int = 0
    changes_added: int = 0
    #: How it differs from the game that was here.
    remarks: tuple[str, ...] = ()
    #: Its score key, where the group already had it.
    key: str | None = None

    @property
    def is_new(self) -> bool:
        return self.status in (GameStatus.NEW, GameStatus.LOOK_ALIKE)

    def status_labels(self, done: bool, all_new: bool) -> list[str]:
        said = [] if self.finished else [_("Not finished")]
        match self.status:
            case GameStatus.NEW if not all_new:
                said.append(_("New here"))
            case GameStatus.ALREADY_HERE:
                said.append(_("Already here"))
            case GameStatus.LEFT_OUT:
                said.append(_("Left out"))
            case GameStatus.DELETED:
                said.append(_("Deleted here"))
            case GameStatus.BROUGHT_BACK:
                said.append(_("Brought back") if done else _("To be brought back"))
        if self.changes_added and done:
            said.append(ngettext("{n} change added", "{n} changes added", self.changes_added))
        elif self.changes_added:
            said.append(ngettext("{n} change to add", "{n} changes to add", self.changes_added))
        if self.clashes:
            said.append(ngettext("{n} clash to settle", "{n} clashes to settle", self.clashes))
        return said


@dataclass(frozen=True)
class ImportedRules:
    """The file's house rules, but for those that the group has just as they are."""

    added: list[str] = field(default_factory=list)
    #: Each as it was here, and as the file has it.
    updated: list[tuple[RuleSet, RuleSet]] = field(default_factory=list)
    older: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)

    def remarks(self) -> list[str]:
        said = [
            _(
                "The file has a later version of “{name}”, which takes its place. {changes}",
                name=old.name,
                changes="; ".join(rule_changes(old, new)),
            )
            for old, new in self.updated
        ]
        said += [_("The file has an earlier version of “{name}”. Yours stays.", name=n) for n in self.older]
        return said + [_("“{name}” was deleted here, and stays deleted.", name=n) for n in self.deleted]


@dataclass
class ImportedNights:
    """The file's club nights, but for those that the group has just as they are."""

    added: int = 0
    updated: int = 0
    #: Those with none of their games in the group.
    left_out: list[str] = field(default_factory=list)
    _differences: list[str] = field(default_factory=list)

    def note(self, here: NightRecord | None, there: NightRecord, merged: NightRecord) -> None:
        if here is None:
            self.added += 1
            return
        self.updated += merged != here
        said, night = self._differences, here.title
        if taken := join_with_and(here.differences(merged)):
            said.append(
                _(
                    "The file has a later sitting of “{night}”, so it also decides {details}.",
                    night=night,
                    details=taken,
                )
            )
        if left := join_with_and(there.differences(merged)):
            said.append(
                _("The file’s “{night}” differs in {details}. Yours stays.", night=night, details=left)
            )
        if set(there.games) - set(merged.games):
            said.append(
                _(
                    "The file has another draw for “{night}”. Yours stays, "
                    "and the file’s other tables are kept as ordinary games.",
                    night=night,
                )
            )

    def remarks(self) -> list[str]:
        return self._differences + [
            _("“{night}” is left out, since none of its games is taken.", night=night)
            for night in self.left_out
        ]

    def outcome(self, done: bool) -> list[str]:
        said = []
        if (n := self.added) and done:
            said.append(ngettext("Added {n} club night.", "Added {n} club nights.", n))
        elif n:
            said.append(ngettext("{n} club night would be added.", "{n} club nights would be added.", n))
        if (n := self.updated) and done:
            said.append(ngettext("Updated {n} club night.", "Updated {n} club nights.", n))
        elif n:
            said.append(ngettext("{n} club night would be updated.", "{n} club nights would be updated.", n))
        return said


@dataclass(frozen=True)
class ImportReport:
    games: list[ImportedGame]
    rules: ImportedRules
    #: About how the file was read.
    remarks: list[str]
    #: What it is undone by. None where nothing was changed.
    id: int | None = None
    nights: ImportedNights = field(default_factory=ImportedNights)

    @cached_property
    def _counts(self) -> Counter[GameStatus]:
        return Counter(found.status for found in self.games)

    @property
    def new(self) -> int:
        added = GameStatus.NEW, GameStatus.LOOK_ALIKE, GameStatus.BROUGHT_BACK
        return sum(self._counts[status] for status in added)

    @property
    def look_alikes(self) -> int:
        return self._counts[GameStatus.LOOK_ALIKE] + self._counts[GameStatus.LEFT_OUT]

    @property
    def all_new(self) -> bool:
        return self._counts.keys() == {GameStatus.NEW}

    @property
    def merged(self) -> int:
        return self._counts[GameStatus.MERGED]

    @property
    def changes_anything(self) -> bool:
        rules, nights = self.rules, self.nights
        return any([self.new, self.merged, rules.added, rules.updated, nights.added, nights.updated])

    @property
    def all_remarks(self) -> list[str]:
        return self.remarks + self.rules.remarks() + self.nights.remarks()

    @property
    def leaves_deleted(self) -> bool:
        return bool(self._counts[GameStatus.DELETED] or self.rules.deleted)

    def look_alike_warning(self) -> str:
        return ngettext(
            "{n} game has the date and totals of one that is already here, and may count twice.",
            "{n} games have the dates and totals of ones that are already here, and may count twice.",
            self.look_alikes,
        )

    def outcome(self, done: bool) -> list[str]:
        said, new, merged = [], self.new, self.merged
        if (new or not merged) and done:
            said.append(ngettext("Added {n} game.", "Added {n} games.", new))
        elif new or not merged:
            said.append(ngettext("{n} game would be added.", "{n} games would be added.", new))
        if merged and done:
            said.append(ngettext("Updated {n} game.", "Updated {n} games.", merged))
        elif merged:
            said.append(ngettext("{n} game would be updated.", "{n} games would be updated.", merged))
        if known := self._counts[GameStatus.ALREADY_HERE]:
            said.append(ngettext("{n} game was already here.", "{n} games were already here.", known))
        if left_out := self._counts[GameStatus.LEFT_OUT]:
            said.append(ngettext("{n} game is left out.", "{n} games are left out.", left_out))
        if deleted := self._counts[GameStatus.DELETED]:
            said.append(
                ngettext(
                    "{n} game was deleted here, and stays deleted.",
                    "{n} games were deleted here, and stay deleted.",
                    deleted,
                )
            )
        if any(found.clashes for found in self.games):
            said.append(_("Where the copies clash, both are kept, and the scoreboard asks which is right."))
        if self.rules.added:
            said.append(_("New house rules: {names}", names=", ".join(self.rules.added)))
        return said + self.nights.outcome(done)

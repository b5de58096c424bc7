"""Reading a JSON export, which someone may have edited by hand."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from scorekeeper.exchange.game_record import GameRecord, ParsedImport, check_size
from scorekeeper.exchange.json.detail_edits import ID
from scorekeeper.exchange.json.nights import ExportedNight
from scorekeeper.exchange.json.schema import ExportedGame
from scorekeeper.exchange.json.writer import FORMAT, VERSION
from scorekeeper.exchange.night_record import NightRecord
from scorekeeper.ledger.merging.derived_ids import MOST_RULE_VERSIONS
from scorekeeper.parsing.constraints import ListOf, WholeNumber, given_twice
from scorekeeper.parsing.json_documents import JsonDocument, read_json
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet, read_rule_set

_MOST_RULE_SETS = 2000
_MOST_NIGHTS = 5000
_VERSION_LISTS = ListOf(ListOf(ID, 0, MOST_RULE_VERSIONS), 0, _MOST_RULE_SETS)


class _Export(JsonDocument):
    format: Any
    version: Annotated[int, WholeNumber(1, VERSION)]
    house_rules: list[Any] | None = None
    house_rule_versions: Annotated[tuple[tuple[str, ...], ...], _VERSION_LISTS] = ()
    rule_sets: list[Any]
    games: list[Any]
    nights: list[Any] | None = None


def read_export(text: str) -> ParsedImport:
    raw = read_json(text)
    if not isinstance(raw, Mapping) or raw.get("format") != FORMAT:
        raise InputError(Phrase("This JSON file is not a Scorekeeper export."))
    # Before all else, since a newer format's other fields would be refused for the wrong reason.
    if isinstance(version := raw.get("version"), int) and version > VERSION:
        raise InputError(Phrase("This file is from a newer Scorekeeper. Update Scorekeeper to import it."))
    export = _Export.read(raw)
    check_size(len(export.games))
    house_rules = _rule_sets("house_rules", export.house_rules or [])
    for index, rules in enumerate(house_rules):
        if not rules.name:
            raise InputError(Phrase("This is needed."), f"house_rules.{index}.name")
    # Where someone has added or removed a set by hand, the two lists no longer pair up.
    paired = len(export.house_rule_versions) == len(house_rules)
    versions = export.house_rule_versions if paired else ((),) * len(house_rules)
    rule_sets = _rule_sets("rule_sets", export.rule_sets)
    return ParsedImport(
        _games(export.games, rule_sets),
        tuple(zip(house_rules, versions, strict=True)),
        nights=_nights(export.nights or [], rule_sets),
    )


def _rule_sets(field: str, documents: list[Any]) -> tuple[RuleSet, ...]:
    if len(documents) > _MOST_RULE_SETS:
        raise InputError(Phrase("Give a list of {low} to {high} items.", low=0, high=_MOST_RULE_SETS), field)
    found = []
    for index, document in enumerate(documents):
        try:
            found.append(read_rule_set(document))
        except InputError as error:
            raise error.within(f"{field}.{index}") from None
    return tuple(found)


def _nights(documents: list[Any], rule_sets: tuple[RuleSet, ...]) -> tuple[NightRecord, ...]:
    if len(documents) > _MOST_NIGHTS:
        raise InputError(Phrase("Give a list of {low} to {high} items.", low=0, high=_MOST_NIGHTS), "nights")
    found, games = dict[str, NightRecord](), set[str]()
    for index, document in enumerate(documents):
        try:
            night = ExportedNight.read(document).record(rule_sets)
            if found.setdefault(night.uid, night) is not night:
                raise given_twice().within("id")
            if len(set(night.games) - games) < len(night.games):
                raise given_twice().within("sittings.tables.game")
        except InputError as error:
            raise error.within(f"nights.{index}") from None
        games.update(night.games)
    return tuple(found.values())


def _games(documents: list[Any], rule_sets: tuple[RuleSet, ...]) -> Iterator[tuple[GameRecord, float]]:
    seen: set[str] = set()
    for index, document in enumerate(documents):
        try:
            record = ExportedGame.read(document).record(rule_sets)
            if record.uid in seen:
                raise given_twice().within("id")
        except InputError as error:
            raise error.within(f"games.{index}") from None
        seen.add(record.uid)
        yield record, (index + 1) / len(documents)

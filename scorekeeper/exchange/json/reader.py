"""Reading a JSON export, which someone may have edited by hand."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from scorekeeper.exchange.game_record import FileContents, GameRecord, check_size
from scorekeeper.exchange.json.schema import ExportedGame
from scorekeeper.exchange.json.writer import FORMAT, VERSION
from scorekeeper.parsing.constraints import WholeNumber, given_twice
from scorekeeper.parsing.json_documents import JsonDocument, read_json
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet, read_rule_set

_MOST_RULE_SETS = 2000


class _Export(JsonDocument):
    format: Any
    version: Annotated[int, WholeNumber(1, VERSION)]
    house_rules: list[Any] | None = None
    rule_sets: list[Any]
    games: list[Any]


def read_export(text: str) -> FileContents:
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
    return FileContents(_games(export.games, _rule_sets("rule_sets", export.rule_sets)), house_rules)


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

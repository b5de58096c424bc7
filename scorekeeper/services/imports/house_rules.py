"""A file's house rules. Each set lists its versions, which tells a later one from an earlier or another."""

from dataclasses import replace
from itertools import count

from scorekeeper.exchange.game_record import ParsedImport
from scorekeeper.exchange.import_report import ImportedRules
from scorekeeper.ledger.merging.derived_ids import with_version
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.services.house_rules import MOST_RULE_SETS
from scorekeeper.storage.store import Database
from scorekeeper.storage.tables import house_rules
from scorekeeper.storage.tables.house_rules import RuleSetRow


def import_house_rules(
    db: Database, group_id: int, contents: ParsedImport, bring_back: bool, dry_run: bool
) -> ImportedRules:
    rows = house_rules.of_group(db, group_id).values()
    in_use = {row.id: row for row in rows if row.rules}
    names = {row.rules.name.casefold() for row in rows if row.rules}
    report = ImportedRules()
    for rules, earlier in contents.house_rules:
        versions = with_version(earlier, rules)
        if any(row.versions[-1] == versions[-1] for row in in_use.values()):
            continue
        behind = next((row for row in in_use.values() if _leads_to(row, versions)), None)
        if behind and behind.rules:
            del in_use[behind.id]
            names.discard(behind.rules.name.casefold())
            named = _with_free_name(rules, names)
            report.updated.append((behind.rules, named))
            if not dry_run:
                house_rules.put(db, behind.id, named, versions)
        elif any(versions[-1] in row.versions for row in in_use.values()):
            report.older.append(rules.name)
        elif not bring_back and any(_is_deleted(row, versions) for row in rows):
            report.deleted.append(rules.name)
        else:
            named = _with_free_name(rules, names)
            report.added.append(named.name)
            if len(names) > MOST_RULE_SETS:
                raise InputError(
                    Phrase("A group keeps at most {most} rule sets. Delete one first.", most=MOST_RULE_SETS)
                )
            if not dry_run:
                house_rules.add(db, group_id, named, versions)
    return report


def _leads_to(row: RuleSetRow, versions: tuple[str, ...]) -> bool:
    """A set that was edited back to an earlier version is later only if it has all of this one's."""
    carried_on = versions[: len(row.versions)] == row.versions
    return carried_on or (row.versions[-1] in versions and versions[-1] not in row.versions)


def _is_deleted(row: RuleSetRow, versions: tuple[str, ...]) -> bool:
    return not row.rules and not set(row.versions).isdisjoint(versions)


def _with_free_name(rules: RuleSet, taken: set[str]) -> RuleSet:
    """Rules whose name is taken get a number after it. The name is then taken too."""
    numbered = (f"{rules.name[:90].strip()} ({number})" if number > 1 else rules.name for number in count(1))
    name = next(name for name in numbered if name.casefold() not in taken)
    taken.add(name.casefold())
    return replace(rules, name=name)

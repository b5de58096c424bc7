"""The table of settings in docs/rules.md. `python -m tests.rules.manual` writes it afresh."""

import json
import re
from pathlib import Path

from scorekeeper.parsing.constraints import ListOf, OneOf
from scorekeeper.rules.settings.rule_sets import BUILT_IN, built_in
from scorekeeper.rules.settings.schema import SETTINGS

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
GENERATED = re.compile(r"(?<=<!-- settings -->\n).*(?=<!-- end of settings -->)", re.DOTALL)


def shown(value):
    if isinstance(value, dict):
        return ", ".join(f"{key}: {number}" for key, number in value.items()) or "none"
    return json.dumps(value).replace('"', "")


def table(*rows):
    head, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))


def settings_row(path, setting):
    first, *others = (built_in(name).base[path] for name in BUILT_IN)
    return [
        f"`{path}`",
        setting.label,
        shown(first),
        *("" if value == first else shown(value) for value in others),
    ]


def choice_rows():
    for path, setting in SETTINGS.items():
        constraint = setting.constraint.item if isinstance(setting.constraint, ListOf) else setting.constraint
        if isinstance(constraint, OneOf):
            yield [
                f"`{path}`",
                "<br>".join(f"`{word}`: {label}" for word, label in constraint.choices.items()),
            ]


def override_rows():
    for name in BUILT_IN:
        for scope, layer in built_in(name).overrides.items():
            yield [
                name,
                f"`[{scope}]`",
                ", ".join(f"`{path}` {shown(value)}" for path, value in layer.items()),
            ]


def generated():
    tables = [
        table(["Setting", "Meaning", *BUILT_IN], *(settings_row(*item) for item in SETTINGS.items())),
        table(["Rule set", "Under", "It changes to"], *override_rows()),
        table(["Setting", "Choices"], *choice_rows()),
    ]
    return "\n" + "\n".join(tables) + "\n"


if __name__ == "__main__":
    PAGE.write_text(GENERATED.sub(lambda _: generated(), PAGE.read_text("utf-8")), "utf-8")

"""`scorekeeper rules`."""

from argparse import Namespace

from scorekeeper.cli.files import rules_from
from scorekeeper.rules.settings.rule_files import write_rule_file
from scorekeeper.rules.settings.rule_sets import BUILT_IN
from scorekeeper.wording.names import about


def rules(options: Namespace) -> None:
    if options.rules is None:
        for name in BUILT_IN:
            print(f"{name:<12} {about(name, 'summary')}")
    else:
        print(write_rule_file(rules_from(options.rules)), end="")

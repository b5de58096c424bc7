import re

from scorekeeper.rules.problems import ProblemCode
from scorekeeper.rules.settings.rule_files import read_rule_file
from scorekeeper.rules.settings.schema import SECTIONS, SETTINGS
from tests.rules.manual import GENERATED, PAGE, generated

TEXT = PAGE.read_text("utf-8")


def test_the_table_of_settings_is_complete_and_current():
    assert GENERATED.search(TEXT)[0] == generated(), "Run: python -m tests.rules.manual"


def test_every_setting_that_the_page_names_exists_and_none_is_missing():
    named = re.findall(rf"`((?:{'|'.join(SECTIONS)})\.\w+|values|extras)", TEXT)
    assert set(named) == set(SETTINGS)


def test_every_problem_code_is_explained():
    assert [code for code in ProblemCode if f"`{code}`" not in TEXT] == []


def test_the_example_file_does_what_the_page_says():
    rules = read_rule_file(re.search(r"```toml\n(.*?)```", TEXT, re.DOTALL)[1].encode())
    assert [rules.at(4, False, number).going_out.clean for number in (3, 4)] == [1, 2]

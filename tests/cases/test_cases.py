import json
from pathlib import Path

import pytest

from scorekeeper import judge

CASES = [
    pytest.param(case["question"], case["expect"], id=f"{file.stem}: {case['name']}")
    for file in sorted(Path(__file__).parent.glob("*.jsonl"))
    for case in map(json.loads, file.read_text("utf-8").splitlines())
]


@pytest.mark.parametrize(("question", "expect"), CASES)
def test_the_worked_case_holds(question, expect):
    answer = judge(question)
    for key, wanted in expect.items():
        if key == "codes":
            assert set(wanted) <= {problem["code"] for problem in answer["problems"]}
        elif key == "error":
            assert wanted in "{field} {message}".format(**answer["error"])
        else:
            assert answer[key] == wanted

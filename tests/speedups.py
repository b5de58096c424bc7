"""What makes the run shorter, without a test seeing any difference."""

import gc

import pytest
from werkzeug.routing import Rule


def pytest_collection_finish():
    """The modules and the collected tests last for the whole run, so the collector need not visit them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _url_builders_compiled_once():
    """Each test has an app of its own, and Werkzeug compiles two functions for each route of each app."""
    compile_builder, builders = Rule._compile_builder, {}

    def once(rule, append_unknown):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", once)
        yield

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from scorekeeper.wording import language


def test_phones_that_ask_at_once_after_a_restart_have_nothing_compiled_twice(app, monkeypatch):
    compiled = Counter()

    def slowly(compile_it, place_of_name):
        def noted(*arguments, **options):
            compiled[arguments[place_of_name]] += 1
            time.sleep(0.02)
            return compile_it(*arguments, **options)

        return noted

    app.jinja_env.bytecode_cache = None
    monkeypatch.setattr(app.jinja_env, "compile", slowly(app.jinja_env.compile, 1))
    monkeypatch.setattr(language, "compiled_catalogue", slowly(language.compiled_catalogue, 0))
    language.catalogue.cache_clear()
    with ThreadPoolExecutor(6) as phones:
        statuses = set(phones.map(lambda _: app.test_client().get("/?lang=es").status_code, range(6)))
    assert statuses == {200}
    assert compiled["es"] == compiled["base.html"] == max(compiled.values()) == 1

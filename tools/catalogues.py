"""Bring the translation catalogues up to date with the source: `.venv/bin/python -m tools.catalogues`."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from scorekeeper.rules.settings.rule_sets import BUILT_IN, preset
from scorekeeper.wording.language import LANGUAGES

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "scorekeeper/wording/locales"
TRANSLATED = [code for code in LANGUAGES if code != "en"]

_MARKS = {"_": None, "N_": None, "Phrase": None, "ngettext": (1, 2)}
_SOURCES = (
    ("scorekeeper/**/*.py", "python", _MARKS),
    # Babel passes over a mark inside another's brackets, as in `_(titles.get(status, N_("Oh")))`.
    ("scorekeeper/**/*.py", "python", {"N_": None}),
    ("templates/**/*.html", "jinja2.ext:babel_extract", _MARKS),
)


def marked_text() -> Catalog:
    found = Catalog()
    for path, text in _marked():
        found.add(text, locations=[(path, None)])
    return found


def _marked() -> Iterator[tuple[str, str | tuple[str, ...]]]:
    for pattern, method, marks in _SOURCES:
        for path in sorted(ROOT.glob(pattern)):
            for _, text, *_ in extract_from_file(method, path, marks, options={"silent": "false"}):
                yield path.relative_to(ROOT).as_posix(), text
    for name in BUILT_IN:
        for about in (*preset(name)["about"].values(), *preset(name).get("notes", {}).values()):
            for text in [about] if isinstance(about, str) else [custom["text"] for custom in about]:
                yield f"scorekeeper/rules/settings/presets/{name}.toml", text


def read_catalogue(code: str) -> Catalog:
    path = LOCALES / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="Scorekeeper", fuzzy=False, header_comment=f"# {LANGUAGES[code][0]}")
    with path.open("rb") as file:
        return pofile.read_po(file)


def write_catalogue(code: str, catalogue: Catalog) -> None:
    with (LOCALES / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    source = marked_text()
    for code in TRANSLATED:
        catalogue = read_catalogue(code)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(code, catalogue)
        empty = sum(not all(forms(message.string)) for message in catalogue if message.id)
        print(f"{code}.po: {len(catalogue)} messages, {empty} still to translate")


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


if __name__ == "__main__":
    main()

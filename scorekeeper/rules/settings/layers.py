"""A layer: some settings by path, as one part of a rule-set document gives them."""

from collections.abc import Iterator, Mapping
from typing import Any

from scorekeeper.parsing.constraints import DictOf, given_twice, items_of, normalize_key, unknown_name
from scorekeeper.parsing.phrases import InputError, excerpt
from scorekeeper.rules.settings.schema import POINTS_BY_CARD, SECTIONS, SETTINGS

Layer = Mapping[str, Any]


def read_layer(raw: object, other_keys: tuple[str, ...] = ()) -> Layer:
    """Read nested settings. `other_keys` lists other keys that could have been meant, for the hint."""
    layer: dict[str, Any] = {}
    for path, value in _flatten(raw, other_keys):
        if path in layer:
            raise given_twice().within(path)
        layer[path] = SETTINGS[path].shape.read_at(path, value)
    return layer


def _flatten(raw: object, other_keys: tuple[str, ...]) -> Iterator[tuple[str, object]]:
    for typed, value in items_of(raw):
        name = normalize_key(typed)
        if name in SETTINGS:
            yield name, value
        elif name in SECTIONS:
            yield from _section(name, value)
        else:
            misplaced = [path for path in SETTINGS if path.endswith(f".{name}")]
            raise unknown_name(typed, misplaced or [*SECTIONS, *other_keys]).within(excerpt(typed))


def _section(name: str, raw: object) -> Iterator[tuple[str, object]]:
    try:
        for typed, value in items_of(raw):
            path = f"{name}.{normalize_key(typed)}"
            if path not in SETTINGS:
                known = [other.split(".")[1] for other in SETTINGS if other.startswith(f"{name}.")]
                raise unknown_name(typed, known).within(excerpt(typed))
            yield path, value
    except InputError as error:
        raise error.within(name) from None


def merged(*layers: Layer) -> dict[str, Any]:
    """Later layers win. Tables merge key by key; anything else is replaced."""
    result: dict[str, Any] = {}
    for layer in layers:
        for path, value in layer.items():
            result[path] = {**result.get(path, {}), **value} if _is_table(path) else value
    return result


def without_removed(layer: Layer) -> dict[str, Any]:
    """Drop the table keys that a 0 removes. A card that is worth 0 is still a card."""
    return {
        path: {key: n for key, n in value.items() if n}
        if _is_table(path) and SETTINGS[path].shape is not POINTS_BY_CARD
        else value
        for path, value in layer.items()
    }


def difference(layer: Layer, base: Layer) -> dict[str, Any]:
    """The smallest layer that turns `base` into `layer`; both hold every setting."""
    changed = {path: value for path, value in layer.items() if value != base[path]}
    for path in filter(_is_table, changed):
        wanted = dict.fromkeys(base[path], 0) | changed[path]
        changed[path] = {key: n for key, n in wanted.items() if n != base[path].get(key)}
    return changed


def nested(layer: Layer) -> dict[str, Any]:
    """A layer as plain JSON or TOML data, in the order of the manual."""
    document: dict[str, Any] = {}
    for path in (path for path in SETTINGS if path in layer):
        section, _, name = path.rpartition(".")
        (document.setdefault(section, {}) if section else document)[name] = _plain(layer[path])
    return document


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, dict) else value


def _is_table(path: str) -> bool:
    return isinstance(SETTINGS[path].shape, DictOf)

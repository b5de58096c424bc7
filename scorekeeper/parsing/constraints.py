"""The shapes that a value in a document can have.

Each shape reads a raw value or says what is wrong with it. It annotates a pydantic field, and the
house-rules form and the manual look at the same object to learn a setting's range and choices.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic_core import CoreSchema, core_schema

from scorekeeper.parsing.phrases import InputError, Phrase, excerpt

_LONGEST_NAME = 200
_MOST_NAMES = 1000


class Shape(ABC):
    @abstractmethod
    def read(self, raw: object) -> Any: ...

    def read_at(self, field: str, raw: object) -> Any:
        try:
            return self.read(raw)
        except InputError as error:
            raise error.within(field) from None

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)


@dataclass(frozen=True)
class WholeNumber(Shape):
    low: int
    high: int
    #: A word that may stand in place of a number, such as "all".
    word: str | None = None

    def read(self, raw: object) -> Any:
        if isinstance(raw, str) and normalize_key(raw) == self.word:
            return self.word
        if isinstance(raw, int) and not isinstance(raw, bool) and self.low <= raw <= self.high:
            return raw
        if self.word:
            raise InputError(
                Phrase(
                    "Give a whole number from {low} to {high}, or “{word}”.",
                    low=self.low,
                    high=self.high,
                    word=self.word,
                )
            )
        raise InputError(Phrase("Give a whole number from {low} to {high}.", low=self.low, high=self.high))


@dataclass(frozen=True)
class Boolean(Shape):
    def read(self, raw: object) -> bool:
        if isinstance(raw, bool):
            return raw
        raise InputError(Phrase("Give true or false."))


@dataclass(frozen=True, eq=False)
class OneOf(Shape):
    #: The words allowed or, where a form offers them, each word with its label.
    choices: Sequence[str] | Mapping[str, str]

    @property
    def labels(self) -> Mapping[str, str]:
        return self.choices if isinstance(self.choices, Mapping) else {word: word for word in self.choices}

    def read(self, raw: object) -> str:
        word = normalize_key(raw) if isinstance(raw, str) else None
        if word is None:
            raise InputError(Phrase("Give one of: {choices}.", choices=", ".join(self.choices)))
        if word not in self.choices:
            raise unknown_name(str(raw), list(self.choices))
        return word


@dataclass(frozen=True)
class TextLine(Shape):
    """One line of someone's own text, kept as typed but for stray spaces and control characters."""

    longest: int

    def read(self, raw: object) -> str:
        # Room for stray spaces, but not so much that a flood of text is all tidied before it is refused.
        room = 10 * self.longest
        if not isinstance(raw, str) or re.search("[\ud800-\udfff]", raw[:room]):
            raise InputError(Phrase("Give a line of text."))
        line = " ".join(re.sub("[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff]", " ", raw[:room]).split())
        if len(line) > self.longest or len(raw) > room:
            raise InputError(Phrase("That is too long: use at most {most} characters.", most=self.longest))
        return line


@dataclass(frozen=True)
class ListOf(Shape):
    item: Shape
    shortest: int
    longest: int

    def read(self, raw: object) -> tuple[Any, ...]:
        if not isinstance(raw, list | tuple) or not self.shortest <= len(raw) <= self.longest:
            raise InputError(
                Phrase("Give a list of {low} to {high} items.", low=self.shortest, high=self.longest)
            )
        return tuple(self.item.read(item) for item in raw)


@dataclass(frozen=True)
class DictOf(Shape):
    """Numbers by key. `key` gives a key its usual spelling, or refuses it."""

    key: Callable[[str], str]
    value: WholeNumber

    def read(self, raw: object) -> dict[str, int]:
        table: dict[str, int] = {}
        for typed, value in items_of(raw):
            try:
                key = self.key(typed)
                if key in table:
                    raise given_twice()
                table[key] = self.value.read(value)
            except InputError as error:
                raise error.within(excerpt(typed)) from None
        return table


@dataclass(frozen=True)
class ParsedBy(Shape):
    reader: Callable[[object], object]

    def read(self, raw: object) -> Any:
        return self.reader(raw)


def normalize_key(name: str) -> str:
    """A key or a choice in its usual spelling: `Going-Out` is `going_out`."""
    return re.sub(r"[\s-]+", "_", name.strip()[:_LONGEST_NAME]).lower()


def items_of(raw: object) -> list[tuple[str, Any]]:
    if not isinstance(raw, Mapping):
        raise not_a_table()
    if len(raw) > _MOST_NAMES:
        raise InputError(Phrase("That is too many names: the limit is {most}.", most=_MOST_NAMES))
    return [(str(key), value) for key, value in raw.items()]


def numbered(low: int, high: int) -> Callable[[str], str]:
    """A reader of table keys that are numbers."""

    def read(key: str) -> str:
        return str(WholeNumber(low, high).read(int(key) if re.fullmatch(r"\s*[0-9]{1,9}\s*", key) else None))

    return read


def unknown_name(typed: str, known: Sequence[str]) -> InputError:
    name = excerpt(typed)
    if close := get_close_matches(normalize_key(name), known, n=1):
        return InputError(
            Phrase("“{name}” is not known here. Did you mean “{near}”?", name=name, near=close[0])
        )
    return InputError(
        Phrase("“{name}” is not known here. Use one of: {choices}.", name=name, choices=", ".join(known))
    )


def not_a_table() -> InputError:
    return InputError(Phrase("Give an object here: names, each with its value."))


def given_twice() -> InputError:
    return InputError(Phrase("This is given twice. Keep one."))

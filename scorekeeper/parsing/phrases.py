"""Text that is marked here and put into the reader's language later, by `wording`."""

from typing import Self


def N_(text: str) -> str:
    """Mark text for the translation catalogues without translating it yet."""
    return text


class Phrase:
    """A sentence with `{placeholders}`, and their values."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __repr__(self) -> str:
        return f"Phrase({self.template!r}, **{self.values!r})"


class InputError(ValueError):
    """Input that cannot be read. An illegal play is not this: it is a `Problem`."""

    def __init__(self, reason: Phrase, field: str = "") -> None:
        super().__init__(reason, field)
        self.reason = reason
        self.field = field

    def within(self, parent: str) -> Self:
        """The same error, with `parent` put before its field's path."""
        return type(self)(self.reason, ".".join(part for part in (parent, self.field) if part))


def excerpt(typed: object) -> str:
    """Enough of someone's input to recognise it in a message, and always safe to print."""
    text = str(typed)
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    return shown + "…" if len(text) > 40 else shown

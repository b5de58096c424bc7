"""Forms that are only a button."""

from flask import abort

from scorekeeper.parsing.constraints import WholeNumber
from scorekeeper.web.forms.fields import Form, number
from scorekeeper.wording.language import _


def read_button_form(*numbers: str) -> dict[str, int | None]:
    """Check that the button was on one of our own pages, and read the hidden numbers that came with it."""
    form = Form.with_fields({name: number("", WholeNumber(0, 999_999_999)) for name in numbers})()
    if not form.validate():
        abort(400, _("That page had gone stale, so nothing was changed. Go back, reload it and try again."))
    return {name: form[name].value for name in numbers}

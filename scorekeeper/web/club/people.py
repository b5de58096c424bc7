"""Choosing one person from a roomful."""

from collections.abc import Mapping

from wtforms.validators import InputRequired

from scorekeeper.stats.players import roster
from scorekeeper.web.forms.fields import ChoiceField
from scorekeeper.wording.language import _


def person_field(label: str, people: Mapping[str, str]) -> ChoiceField:
    """`people` has each one's label by name. They are offered in alphabetical order, with none chosen."""
    options = {player.name: people[player.name] for player in roster(people).values() if player.name}
    return ChoiceField(
        label, {"": "—"} | options, validators=[InputRequired(_("Choose one of the options."))]
    )

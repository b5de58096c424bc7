"""The settings that hold a table's own words or signed figures, through the house-rules form."""

from scorekeeper.rules.settings.rule_sets import read_rule_set

RULES = {
    "name": "Ours",
    "threes": {"black_meld": "always", "red_unless": {"out": 0, "3B": -100}},
    "books": {"special": {"3B": 1000}},
    "extras": {"<b>Failed</b> pickup": -100, "Just counted": 0},
    "notes": {
        "stock": "Reshuffle <i>it</i> {n}",
        "customs": ["No peeking at your foot.", "<script>x</script>"],
    },
    "round": {"2": {"threes": {"red_unless": {"out": "none"}}}},
}


def test_a_form_sent_back_untouched_keeps_them_all(visitor, services):
    key = services.groups.home_key()
    house = services.house_rules.add(key, read_rule_set(RULES))
    visitor.open(f"/h/{key}/rules/{house.id}").press("Save", title="Renamed")
    assert services.house_rules.record(key, house.id).rules == read_rule_set(RULES | {"name": "Renamed"})


def test_the_reference_shows_them_as_text(visitor):
    visitor.open(f"/g/{visitor.open_game(RULES)['key']}/rules")
    for words in ("<b>Failed</b> pickup", "Reshuffle <i>it</i> {n}", "<script>x</script>"):
        assert words in visitor.text()

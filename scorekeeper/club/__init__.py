"""Club nights: who sits where, and who moves between sittings."""

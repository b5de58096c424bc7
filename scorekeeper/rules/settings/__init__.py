"""A table's rules as data: the settings, the built-in sets, and rule files."""

"""The JSON export, written and read."""

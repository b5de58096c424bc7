"""Commands for people who work on Scorekeeper. They are not part of the wheel."""

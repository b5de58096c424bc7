"""The record book: past games, standings and players."""

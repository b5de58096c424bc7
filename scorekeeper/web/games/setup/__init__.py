"""Starting a game, and who sits where."""

"""Two copies of one game, changed apart and put together again."""

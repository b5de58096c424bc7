"""The ledger. Pure: a game is its rules, its table and its changes, and everything else is derived."""

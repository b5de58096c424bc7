"""A finished round: each side's entry, its score, and what cannot be right about it."""

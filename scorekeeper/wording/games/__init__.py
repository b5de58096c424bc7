"""Games, their changes and the record book, in words."""

"""Games as rows and columns, written and read."""

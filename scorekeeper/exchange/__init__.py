"""Games as JSON and CSV files, in and out. Pure: bytes become records, and records become bytes."""

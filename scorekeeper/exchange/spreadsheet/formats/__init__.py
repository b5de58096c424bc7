"""Each kind of file, read into sheets of plain cells."""

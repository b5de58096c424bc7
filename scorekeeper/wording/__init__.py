"""Words: codes, score lines and settings as sentences in the reader’s language."""

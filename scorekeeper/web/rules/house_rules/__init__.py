"""Making and changing house rules."""

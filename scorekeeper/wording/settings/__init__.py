"""Settings and rule sets, in words."""

"""The engine's verdicts, in words."""

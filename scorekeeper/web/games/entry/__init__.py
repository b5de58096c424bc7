"""Entering and correcting a round."""

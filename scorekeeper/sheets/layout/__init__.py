"""Fitting grids, lists and words onto pages."""

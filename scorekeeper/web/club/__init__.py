"""A club night's pages."""

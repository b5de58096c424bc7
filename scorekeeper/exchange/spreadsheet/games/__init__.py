"""From a sheet and its roles to games."""

"""The rules engine. Pure: it reads data and returns codes and numbers, never sentences."""

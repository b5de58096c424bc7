class BuildError(Exception):
    """The site could not be built. The message says what is missing."""

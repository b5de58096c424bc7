class CommandError(Exception):
    """A command could not do its job. The message is the one line that the user sees."""

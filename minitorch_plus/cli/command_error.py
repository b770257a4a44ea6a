"""A fault in what the user gave a command."""


class CommandError(Exception):
    """Shown as one line, with no traceback."""

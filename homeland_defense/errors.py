"""The one error that is shown to people."""


class GameError(Exception):
    """Something that the user can put right. Its message names the cause, and is shown with no traceback."""

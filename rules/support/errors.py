"""The errors that users can cause. Each message names the cause, and the fix if there is one."""

from collections.abc import Iterable


class TilelogicError(Exception):
    """Bad input of any kind."""


class BoardError(TilelogicError):
    """A board that cannot be read, or does not fit the puzzle."""


class RuleError(TilelogicError):
    """A rule file that cannot be found, read or evaluated."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line  # the one that the message names


class OptionError(TilelogicError):
    """An unknown name, a value out of range, or options that contradict each other."""


class ArgumentError(OptionError, TypeError, ValueError, AttributeError):
    """A Python argument of the wrong kind. It is also whatever Python would have raised."""


class OutputError(TilelogicError):
    """A file that cannot be written."""


class LimitError(TilelogicError):
    """Work given up at a limit of nodes, time or memory."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known word is close."""
    import difflib

    close = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f" Did you mean '{close[0]}'?" if close else ""

"""What Pleach raises."""


class Error(Exception):
    """The base of all its errors."""


class ReadError(Error, ValueError):
    """A source cannot be read. `line` is where, if that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class UsageError(Error, ValueError):
    """An argument or a question has no meaning here, or lacks something."""


class ExpressionError(UsageError):
    """An expression cannot be read, or names what is not there."""


class UnknownNameError(Error, LookupError):
    """There is no such variable, value or vertex, or more than one."""


class LimitError(Error):
    """The job is too large. What it was called on stays usable."""


class MemoryLimitError(MemoryError, LimitError):
    """The job passed its memory limit."""


class TimeLimitError(TimeoutError, LimitError):
    """The job passed its time limit."""


class SourceWarning(UserWarning):
    """Something was odd in a source or a question, but there is an answer."""

"""Every error that a user can mend. Each message names its cause and its remedy."""


class LexweaveError(Exception):
    """The base of all our errors; the command line prints these without a traceback."""


class InputError(LexweaveError):
    """A file or text that cannot be used as it is."""


class UsageError(LexweaveError):
    """An option or argument with a value that cannot work."""


class ProjectError(LexweaveError):
    """A project folder that is missing, damaged, busy or of a newer format."""


class UnknownWordError(LexweaveError):
    """A word that the corpus does not hold."""


class TooLittleEvidenceError(LexweaveError):
    """A question that the corpus is too small to answer."""


class LimitError(LexweaveError):
    """Work that would pass a stated limit, refused beforehand."""


class WordnetError(LexweaveError):
    """A wordnet that cannot be read, or does not suit the project."""


class DecisionError(LexweaveError):
    """A decision that cannot be recorded."""


class ConflictError(DecisionError):
    """A decision about something that somebody else has changed since it was read."""


class MissingExtraError(LexweaveError):
    """An optional package that is not installed."""

    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(purpose, extra)

    def __str__(self) -> str:
        purpose, extra = self.args
        return (
            f'{purpose} needs the "{extra}" extra. In a clone of lexweave, run: pip install ".[{extra}]" '
            "(or uv tool install, if you installed it so)"
        )

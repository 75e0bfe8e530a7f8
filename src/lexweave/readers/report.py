"""What was read from a source, and what was not."""

from dataclasses import dataclass, field

CAUSES_KEPT = 5


@dataclass
class Report:
    """Filled in while one source is read. `dataclasses.asdict` gives plain JSON, and `Report(**that)` reads it back."""

    format: str = ""  # an archive lists those of its members, separated by commas
    encoding: str = ""  # likewise; empty for a format that is not a text file
    documents: int = 0  # each part of a long document counts
    empty: int = 0  # records with no text
    skipped: int = 0  # bad records passed over under `skip_bad`
    skipped_causes: list[str] = field(default_factory=list)  # the first few, each with file and line
    set_aside: dict[str, str] = field(default_factory=dict)  # the cause for the file, or for each archive member

    def skip(self, cause: str) -> None:
        self.skipped += 1
        if len(self.skipped_causes) < CAUSES_KEPT:
            self.skipped_causes.append(cause)

    def note(self, format: str = "", encoding: str = "") -> None:
        """Add a format or an encoding to those met."""
        self.format = _with(self.format, format)
        self.encoding = _with(self.encoding, encoding)


def _with(listed: str, name: str) -> str:
    if not listed or not name:
        return listed or name
    return listed if name in listed.split(", ") else f"{listed}, {name}"

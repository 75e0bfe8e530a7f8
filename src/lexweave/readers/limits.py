"""The limits on input, each above what real corpora need, and the error for a file that holds no usable text."""

from lexweave.errors import InputError

MEGABYTE = 1_000_000
RECORD_BYTES = 256 * MEGABYTE  # whatever is parsed whole: a line, a record, a tagged sentence, a web page
SMALL_FILE_BYTES = 256 * MEGABYTE  # a term list or a spreadsheet
FREE_UNPACKED_BYTES = 50 * MEGABYTE  # up to here, any compression ratio is accepted
COMPRESSION_RATIO = 200
PACKING_DEPTH = 5  # archives and compression inside one another
FIELD_DEPTH = 100  # JSON objects and arrays inside one another
MARKUP_DEPTH = 1000  # XML and HTML elements inside one another
ENTITY_CHARACTERS = 200  # what an entity that an XML file declares may stand for
PDF_PAGES = 20_000


class UnusableError(InputError):
    """A whole file that gives no text. It is raised before the file's first document, so it can be set aside."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"

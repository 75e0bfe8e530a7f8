"""What XML and HTML readers share: a parser with limits, and the gathering of paragraphs from its events."""

from html.entities import html5
from pyexpat import ErrorString, ExpatError, ParserCreate

from lexweave.errors import InputError
from lexweave.readers.limits import ENTITY_CHARACTERS, MARKUP_DEPTH, RECORD_BYTES
from lexweave.readers.stream import Stream

PARAGRAPH_END = "\u2029"


def element_names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def too_deep(stream: Stream) -> str:
    return f"{stream.name}: elements are nested more than {MARKUP_DEPTH:,} deep, which is the limit. Mend the file."


class Gatherer:
    """Collects text from a parser's events. A subclass says what each element does."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.text: list[str] = []  # with PARAGRAPH_END between paragraphs; a line break is only white space
        self._outer: list[tuple[int, list[str]]] = []
        self._depth = 0

    def opened(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def closed(self, name: str, diverted: str | None) -> None:
        """`diverted` is the element's text, if `divert` was called when it was opened."""
        raise NotImplementedError

    @property
    def is_diverted(self) -> bool:
        return bool(self._outer)

    def divert(self) -> None:
        """Keep the text of the element that has just been opened out of the text around it."""
        self._outer.append((self._depth, self.text))
        self.text = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MARKUP_DEPTH:
            raise InputError(too_deep(self.stream))
        self.opened(name, attributes)

    def end(self, name: str) -> None:
        diverted = None
        if self._outer and self._outer[-1][0] == self._depth:
            diverted, self.text = "".join(self.text), self._outer.pop()[1]
        self._depth -= 1
        self.closed(name, diverted)

    def data(self, text: str) -> None:
        self.text.append(text)

    def close(self) -> None:
        self.text.append(PARAGRAPH_END)

    def take(self) -> str:
        """The paragraphs that are complete, which are then forgotten."""
        text = self._outer[0][1] if self._outer else self.text
        last = next((at for at in range(len(text), 0, -1) if text[at - 1] is PARAGRAPH_END), 0)
        taken = "".join(text[:last])
        del text[:last]
        if sum(map(len, text)) + sum(map(len, self.text if self._outer else ())) > RECORD_BYTES:
            raise self.stream.too_long("a paragraph")
        return taken


class XmlParser:
    """Expat, fed UTF-8. It opens no other file, and expands only entities that stand for a little plain text."""

    def __init__(self, stream: Stream, gatherer: Gatherer | None = None) -> None:
        self._stream, self._gatherer = stream, gatherer
        self.fed, self.fault_at = 0, -1  # in bytes
        self._blank_lines = 0
        self._parser = parser = ParserCreate("utf-8")
        parser.UseForeignDTD(True)  # so that &eacute; and the like come to `_named_entity`
        parser.buffer_text, parser.buffer_size = True, 1 << 16
        parser.EntityDeclHandler, parser.SkippedEntityHandler = self._declared, self._named_entity
        if gatherer:
            parser.StartElementHandler, parser.EndElementHandler = gatherer.start, gatherer.end
            parser.CharacterDataHandler = gatherer.data

    def parse(self, data: bytes, *, final: bool = False) -> None:
        """Parse on, raising ExpatError at a fault."""
        if not self.fed:  # XML allows nothing before its declaration, but editors leave blank lines there
            self._blank_lines += data.count(b"\n", 0, len(data) - len(data.lstrip()))
            data = data.lstrip()
        self.fed += len(data)
        self._parser.Parse(data, final)

    def feed(self, data: bytes, *, final: bool = False) -> bool:
        """Parse on, and tell whether all is well. A fault is a bad record, and the end of the file."""
        try:
            self.parse(data, final=final)
        except ExpatError as error:
            self.fault_at = self._parser.ErrorByteIndex
            cause = "the file ends too soon" if final else ErrorString(error.code)
            self._stream.bad(error.lineno + self._blank_lines, f"not well-formed XML ({cause})")
        return self.fault_at < 0

    def _declared(self, name: str, is_parameter: bool, value: str | None, *origin: str | None) -> None:
        is_picture = origin[-1] is not None
        if not is_parameter and not is_picture and (value is None or len(value) > ENTITY_CHARACTERS or "&" in value):
            raise InputError(
                f"{self._stream.name}, line {self._line()}: the XML entity {name[:40]!r} is past the limit: it may "
                f"stand for up to {ENTITY_CHARACTERS} characters, but for no file or other entity. If you trust the "
                "file, expand its entities with: xmllint --noent"
            )

    def _named_entity(self, name: str, is_parameter: bool) -> None:
        if f"{name};" not in html5 and not is_parameter:
            self._stream.bad(self._line(), f"the XML entity {name[:40]!r} is not defined in the file")
        elif self._gatherer and not is_parameter:
            self._gatherer.data(html5[f"{name};"])

    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._blank_lines

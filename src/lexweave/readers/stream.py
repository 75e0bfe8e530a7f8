"""One open file or archive member, as the formats see it: bytes, text or lines, and a way to report a bad record."""

import codecs
import io
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, Any

from lexweave.errors import InputError
from lexweave.readers.encoding import NOT_TEXT, choose_encoding, code_page, is_binary, is_wide
from lexweave.readers.limits import MEGABYTE, RECORD_BYTES, UnusableError
from lexweave.readers.options import ReadOptions
from lexweave.readers.report import Report

CHUNK_BYTES = 1 << 18
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xc5\xce-\xd1][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\xef\xbb\xbf")


class ChunkFile(io.RawIOBase):
    """Chunks of bytes as a file, for the libraries that want one."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count


class Stream:
    """A file's content, to be read once, in one of the ways below. `head` and `preview` look ahead."""

    def __init__(
        self, chunks: Iterator[bytes], name: str, label: str, options: ReadOptions, report: Report, path: str = ""
    ) -> None:
        self.name = name  # for messages
        self.label = label  # the file's own name, or a member's path in its archive, without any .gz
        self.options, self.report = options, report
        self.path = path  # set if the content is a plain file on disk
        self.head = next(chunks, b"")
        self.chunks: Iterator[bytes] = chain((self.head,), chunks)
        self.encoding = options.encoding or ""  # empty for as long as all has been ASCII
        self._utf8: Iterator[bytes] | None = None

    def bad(self, line: int, cause: str, unit: str = "line") -> None:
        """Stop at a malformed record, or count it if the user asked to go on."""
        message = f"{self.name}, {unit} {line}: {cause}"
        if not self.options.skip_bad:
            raise InputError(f"{message}. Mend it, or pass over bad records with --skip-bad.")
        self.report.skip(message)

    def too_long(self, what: str) -> InputError:
        return InputError(f"{self.name}: {what} is longer than the limit of {RECORD_BYTES // MEGABYTE} MB. Split it.")

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes as a real file, which is a temporary copy for a member or a pipe."""
        if self.path:
            with Path(self.path).open("rb") as file:
                yield file
        else:
            with tempfile.TemporaryFile() as copy:
                copy.writelines(self.chunks)
                copy.seek(0)
                yield copy

    @cached_property
    def preview(self) -> bytes:
        """The first chunk of `utf8()`. Raises UnusableError if the file is not text."""
        chunks = _unify_line_ends(self._transcode())
        first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        if is_binary(first):
            raise UnusableError(self.name, NOT_TEXT)
        self._utf8 = chunks
        return first

    def utf8(self) -> Iterator[bytes]:
        """Chunks of UTF-8, cut anywhere and not yet validated, with "\\n" for every kind of line end."""
        yield self.preview
        yield from self._utf8 or ()
        self.report.note(encoding=self.encoding or "utf-8")

    def blocks(self, size: int = 0) -> Iterator[tuple[int, bytes]]:
        """Runs of whole lines, of `size` bytes or more, each with the number of its first line."""
        held: list[bytes] = []
        line, length = 1, 0
        for chunk in self.utf8():
            length += len(chunk)
            if length > RECORD_BYTES:
                raise self.too_long(f"line {line + sum(part.count(10) for part in held)}")
            end = chunk.rfind(b"\n") + 1
            if end and length >= size:
                block = b"".join((*held, memoryview(chunk)[:end]))
                held, length = [chunk[end:]], len(chunk) - end
                yield line, block
                line += block.count(b"\n")
            else:
                held.append(chunk)
        if length:
            yield line, b"".join(held)

    def decode(self, data: bytes, line: int) -> str:
        """Turn UTF-8 that starts on a given line into text. A line that is not valid is a bad record, left empty."""
        try:
            return data.decode()
        except UnicodeDecodeError:
            lines = data.split(b"\n")
        for index, content in enumerate(lines):
            try:
                content.decode()
            except UnicodeDecodeError as error:
                self.bad(line + index, f"the byte 0x{content[error.start]:02X} is not valid in this UTF-8 file")
                lines[index] = b""
        return b"\n".join(lines).decode()

    def text(self) -> Iterator[str]:
        """The text in pieces, cut anywhere, so that a line may be of any length."""
        line, held = 1, b""
        for chunk in self.utf8():
            data = held + chunk
            end = data.rfind(b"\n") + 1 or _last_character_start(data)
            held = data[end:]
            yield self.decode(data[:end], line)
            line += data.count(b"\n")
        if held:
            yield self.decode(held, line)

    def whole_text(self) -> str:
        pieces, length = [], 0
        for piece in self.text():
            pieces.append(piece)
            length += len(piece)
            if length > RECORD_BYTES:
                raise self.too_long("the document")
        return "".join(pieces)

    def lines(self) -> Iterator[str]:
        """Each line, without its end."""
        for line, block in self.blocks():
            yield from self.decode(block, line).removesuffix("\n").split("\n")

    def _transcode(self) -> Iterator[bytes]:
        chunks = self.chunks
        if not self.encoding:
            # A file may be ASCII for any length before its first accent, and until then there is nothing to decide.
            wide = is_wide(self.head)
            for chunk in chunks:
                if wide or not chunk.isascii():
                    following = next(chunks, b"")
                    self._decide(chunk + following, whole=len(following) < CHUNK_BYTES, wide=wide)
                    chunks = chain((chunk, following), chunks)
                    break
                yield chunk
        if self.encoding in ("", "utf-8"):
            yield from filter(None, chunks)
            return
        decoder = codecs.getincrementaldecoder(self.encoding)()
        try:
            yield from (decoder.decode(chunk).encode() for chunk in chunks)
            yield decoder.decode(b"", final=True).encode()
        except UnicodeError as error:
            raise InputError(
                f"{self.name}: not valid {self.encoding} ({error}). Name the right encoding with --encoding."
            ) from None

    def _decide(self, sample: bytes, *, whole: bool, wide: bool) -> None:
        if not wide and is_binary(self.head):
            raise UnusableError(self.name, NOT_TEXT)
        self.encoding = choose_encoding(sample, code_page(self.head, self.options.lang), self.name, whole=whole)
        # UTF-8 with a stray byte is also valid in a code page, which would garble every other accent.
        if self.encoding != "utf-8" and not wide:
            sound = sum(map(len, _UTF8_CHARACTER.findall(sample)))
            if 3 * sound > len(sample) - len(sample.decode("ascii", "ignore")):
                self.encoding = "utf-8"


def _last_character_start(data: bytes) -> int:
    start = max(0, len(data) - 1)
    while start > max(0, len(data) - 4) and data[start] & 0xC0 == 0x80:
        start -= 1
    return start


def _unify_line_ends(chunks: Iterator[bytes]) -> Iterator[bytes]:
    after_return = False
    for chunk in chunks:
        if after_return:
            chunk = chunk.removeprefix(b"\n")
        after_return = chunk.endswith(b"\r")
        yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk

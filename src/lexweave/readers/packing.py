"""Compressed files and archives, opened layer by layer down to the files inside."""

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Self

from lexweave.errors import InputError, LexweaveError
from lexweave.readers.limits import COMPRESSION_RATIO, FREE_UNPACKED_BYTES, MEGABYTE, PACKING_DEPTH
from lexweave.readers.sources import is_hidden
from lexweave.readers.stream import CHUNK_BYTES, ChunkFile, Stream

_COMPRESSION = re.compile(
    rb"(?P<gz>\x1f\x8b\x08)|(?P<bz2>BZh[1-9](?:1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ\x00)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
)
_COMPRESSED_NAME = re.compile(r"\.(gz|gzip|bz2|xz|zst|zstd)$", re.IGNORECASE)
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
# Zip files that are one document, and whose members mean nothing by themselves.
_PACKAGES = re.compile(r"\.(doc[xm]|dotx|xls[xmb]|pptx|od[tspg]|pages|numbers|key|jar|whl|npz|apk)$", re.IGNORECASE)


class Meter:
    """Counts the bytes of one source as they are read and as they are unpacked: for progress, and against bombs."""

    def __init__(self, name: str, advance: Callable[[float], None]) -> None:
        self._name, self._advance = name, advance
        self.consumed = self._unpacked = 0

    def consume(self, count: int) -> None:
        self.consumed += count
        self._advance(count)

    def unpack(self, count: int) -> None:
        self._unpacked += count
        check_ratio(self._name, self.consumed, self._unpacked)


def check_ratio(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_UNPACKED_BYTES, COMPRESSION_RATIO * packed):
        raise InputError(
            f"{name}: unpacks to more than {FREE_UNPACKED_BYTES // MEGABYTE} MB and {COMPRESSION_RATIO} times its "
            "size, which is the limit: it looks like a decompression bomb. If you trust it, unpack it yourself."
        )


def unpack(stream: Stream, meter: Meter, depth: int = 0) -> Iterator[Stream]:
    """The files in a stream: itself, unless it is compressed or an archive. Read each before asking for the next."""
    head = stream.head
    if compression := _COMPRESSION.match(head):
        inner = _decompressed(stream, f".{compression.lastgroup}", meter)
    elif head.startswith(ZIP_STARTS) and not _is_package(stream):
        inner = _zip_members(stream, meter)
    elif head[257:263] in (b"ustar\0", b"ustar "):
        inner = _tar_members(stream)
    else:
        yield stream
        return
    if depth == PACKING_DEPTH:
        raise InputError(f"{stream.name}: packed more than {PACKING_DEPTH} times over, which is the limit. Unpack it.")
    for member in inner:
        yield from unpack(member, meter, depth + 1)


def _is_package(stream: Stream) -> bool:
    return bool(_PACKAGES.search(stream.label)) or stream.head.startswith(b"[Content_Types].xml", 30)


@contextmanager
def _damage(name: str) -> Iterator[None]:
    try:
        yield
    except LexweaveError:
        raise
    except Exception as error:
        known = OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile
        if not isinstance(error, known) and type(error).__name__ != "ZstdError":  # its module varies with Python
            raise
        raise InputError(f"{name}: truncated or damaged ({error}). Get a whole copy, or leave it out.") from None


def _chunks(file: IO[bytes], name: str, meter: Meter | None = None) -> Iterator[bytes]:
    with _damage(name):
        while chunk := file.read(CHUNK_BYTES):
            if meter:
                meter.unpack(len(chunk))
            yield chunk


def _decompressed(stream: Stream, suffix: str, meter: Meter) -> Iterator[Stream]:
    from smart_open.compression import compression_wrapper

    with compression_wrapper(io.BufferedReader(ChunkFile(stream.chunks)), "rb", suffix) as file:
        label = _COMPRESSED_NAME.sub("", stream.label)
        yield Stream(_chunks(file, stream.name, meter), stream.name, label, stream.options, stream.report)


def _is_wanted(member: str) -> bool:
    return not any(map(is_hidden, member.split("/")))


def _member(archive: Stream, name: str, file: IO[bytes], meter: Meter | None = None) -> Stream:
    name = name.removeprefix("./")
    full = f"{archive.name}/{name}"
    return Stream(_chunks(file, full, meter), full, name, archive.options, archive.report)


def _zip_members(stream: Stream, meter: Meter) -> Iterator[Stream]:
    with stream.seekable() as file, _damage(stream.name), zipfile.ZipFile(file) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir() and _is_wanted(entry.filename)]
        size = file.seek(0, io.SEEK_END)
        check_ratio(stream.name, size, sum(entry.file_size for entry in entries))
        for entry in sorted(entries, key=lambda entry: entry.filename):
            if stream.path:
                meter.consume(max(0, min(entry.compress_size, size - meter.consumed)))
            try:
                member = archive.open(entry)
            except RuntimeError:
                cause = "encrypted" if entry.flag_bits & 1 else "packed by a method that Python lacks"
                stream.report.set_aside[f"{stream.name}/{entry.filename}"] = f"{cause}. Unpack the archive yourself."
                continue
            with member:
                yield _member(stream, entry.filename, member, meter)


class _StrictEntry(tarfile.TarInfo):
    """Python takes a missing or broken header for the end of the archive, which would lose files without a word."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(error) from None


def _tar_members(stream: Stream) -> Iterator[Stream]:
    file = io.BufferedReader(ChunkFile(stream.chunks))
    with (
        _damage(stream.name),
        tarfile.open(fileobj=file, mode="r|", tarinfo=_StrictEntry, encoding="utf-8", errors="replace") as archive,
    ):
        for entry in archive:
            if entry.isfile() and _is_wanted(entry.name) and (member := archive.extractfile(entry)):
                yield _member(stream, entry.name, member)
    deque(stream.chunks, 0)  # compression keeps its checksum at the very end

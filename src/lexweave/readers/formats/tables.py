"""Tables with a column of text: CSV, TSV and Parquet."""

import io
from collections.abc import Iterator
from typing import IO

from lexweave.corpus.document import Document
from lexweave.readers.limits import UnusableError
from lexweave.readers.packing import check_ratio
from lexweave.readers.records import Record, documents, expected_fields
from lexweave.readers.stream import Stream
from lexweave.readers.table import table_rows

_BATCH_ROWS = 2000


def read_table(stream: Stream) -> Iterator[Document]:
    return documents(stream, table_rows(stream, expected_fields(stream.options.text_field), headless=True))


def read_parquet(stream: Stream) -> Iterator[Document]:
    with stream.seekable() as file:
        yield from documents(stream, enumerate(_rows(stream, file), 1), "row")


def _rows(stream: Stream, file: IO[bytes]) -> Iterator[Record]:
    import polars as pl

    size, unpacked = file.seek(0, io.SEEK_END), 0
    try:
        file.seek(0)
        table = pl.scan_parquet(file)
        # Pictures and vectors would be large as fields, and mean nothing.
        unread = (pl.Binary, pl.List(pl.Float32), pl.List(pl.Float64), pl.Array)
        table = table.select(
            pl.nth([at for at, kind in enumerate(table.collect_schema().dtypes()) if kind not in unread])
        )
        for batch in table.collect_batches(chunk_size=_BATCH_ROWS):
            for row in batch.iter_rows(named=True, buffer_size=16):
                unpacked += 10 + sum(len(value) for value in row.values() if isinstance(value, str))
                check_ratio(stream.name, size, unpacked)
                yield row
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise UnusableError(stream.name, f"a truncated or damaged Parquet file ({cause}). Get a whole copy.") from None

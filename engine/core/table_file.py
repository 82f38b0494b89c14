"""A CSV, TSV, xlsx or Parquet file, gzipped or not, as rows of cells. The kind is told by content, not by name."""

import codecs
import csv
import gzip
import io
import itertools
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from simgen.core.errors import InputError

MAX_BYTES = 256 * 2**20  # unpacked
MAX_ROWS = 2_000_000
MAX_CELLS = 60_000_000  # empty ones too
HEADER_WITHIN = 50  # rows

Row = Sequence[Any]
NumberedRow = tuple[int, Row]

_DELIMITERS = ",;\t|"
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 2**16  # characters in which to look for the header
_WORD_BYTES = 2
_BATCH_ROWS = 1024


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Give a file that holds a table.") from None
    _check_size(len(data), path)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{path} is a damaged gzip file ({error}). Copy it again.") from None
        _check_size(len(data), path)
    if not data.strip():
        raise InputError(f"{path} is empty.")
    return data


def read_table(data: bytes, path: Path, score: Callable[[Row], int]) -> tuple[Row, list[NumberedRow]]:
    """The header, which is the early row with the best `score`, and the rows below it with their line numbers."""
    if data.startswith(b"PAR1"):
        kept = _with_content(_parquet(data, path), path)
    elif data.startswith(b"PK\x03\x04"):
        kept = _workbook(data, path, score)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old or protected Excel file. Save it as a plain xlsx, or as CSV.")
    else:
        kept = _with_content(_delimited(_decode(data, path), path, score), path)
    if not kept:
        raise InputError(f"{path} is empty.")
    at = max(range(min(len(kept), HEADER_WITHIN)), key=lambda n: (score(kept[n][1]), len(kept[n][1])))
    return kept[at][1], kept[at + 1 :]


def _with_content(rows: Iterable[NumberedRow], path: Path) -> list[NumberedRow]:
    """Empty rows count for half, since some exports put one after every other."""
    kept, cells = list[NumberedRow](), 0
    for number, row in rows:
        cells += len(row)
        if number > 2 * MAX_ROWS or cells > MAX_CELLS or len(kept) > MAX_ROWS:
            _check_shape(max(len(kept), (number + 1) // 2), cells, path)
        if any(cell.strip() if isinstance(cell, str) else cell is not None for cell in row):
            kept.append((number, row))
    _check_shape(len(kept), cells, path)
    return kept


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{path} holds more than {MAX_BYTES >> 20} MiB. Keep a shorter span, or make its rows coarser."
        )


def _check_shape(rows: int, cells: int, path: Path) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} cells. Delete the columns that are empty or not needed.")
    if rows > MAX_ROWS:
        raise InputError(f"{path} has more than {MAX_ROWS:,} rows. Keep a shorter span, or make its rows coarser.")


def _decode(data: bytes, path: Path) -> str:
    encoding = next((name for mark, name in _BOMS if data.startswith(mark)), None)
    if encoding is None and 4 * data[:200].count(0) > len(data[:200]):  # UTF-16 with no mark
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        pass
    from charset_normalizer import from_bytes

    # Western text has an accent or a currency sign here and there, which is too little to detect it by. Other scripts
    # have whole words of such bytes.
    runs = list(map(len, re.findall(b"[\x80-\xff]+", data)))
    if encoding is None and sum(runs) < _WORD_BYTES * len(runs):
        return data.decode("cp1252", "replace")
    if (found := from_bytes(data).best()) is None:
        raise InputError(f"{path} is not CSV, TSV, xlsx or Parquet, or its text is damaged. Export it again.")
    return str(found)


def _delimited(text: str, path: Path, score: Callable[[Row], int]) -> Iterator[NumberedRow]:
    def fitness(delimiter: str) -> tuple[int, int]:
        lines = text[:_SAMPLE].splitlines()[: 2 * HEADER_WITHIN]
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines]
        return max(((score(row), len(row)) for row in rows), default=(0, 0))

    delimiter = max(_DELIMITERS, key=fitness)
    _check_shape(text.count("\n") // 2, text.count(delimiter), path)  # at once, for a file that is far too large
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=False)
    line = 1
    try:
        for row in reader:
            if reader.line_num - line > HEADER_WITHIN:
                raise csv.Error("a quotation mark is not closed")
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}, cannot be read as a table: {error}.") from None


def _parquet(data: bytes, path: Path) -> Iterator[NumberedRow]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        footer, batches, size = file.metadata, [], 0
        _check_shape(footer.num_rows, footer.num_rows * footer.num_columns, path)
        _check_size(sum(footer.row_group(n).total_byte_size for n in range(footer.num_row_groups)), path)
        for batch in file.iter_batches(_BATCH_ROWS):  # The footer counts a value that repeats only once.
            _check_size(size := size + batch.nbytes, path)
            batches.append(batch)
        table = pa.Table.from_batches(batches, file.schema_arrow)
        # Python's dates have no nanoseconds.
        columns = [
            column.cast(pa.timestamp("s", column.type.tz), safe=False) if pa.types.is_timestamp(column.type) else column
            for column in table.columns
        ]
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is a damaged Parquet file ({error}). Copy it again.") from None
    rows = zip(*(column.to_pylist() for column in columns), strict=True)
    return enumerate(itertools.chain([table.column_names], rows))


def _workbook(data: bytes, path: Path, score: Callable[[Row], int]) -> list[NumberedRow]:
    """The first of the sheets that have the best header."""
    import openpyxl

    def fitness(sheet: Any) -> int:
        sheet.reset_dimensions()  # Some programs write wrong ones.
        return max(map(score, sheet.iter_rows(max_row=HEADER_WITHIN, values_only=True)), default=0)

    try:
        _check_size(sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()), path)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            return _with_content(enumerate(max(sheets, key=fitness).iter_rows(values_only=True), start=1), path)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, SyntaxError, OSError) as error:
        raise InputError(f"{path} is not a readable xlsx workbook ({error}). Save it again, or as CSV.") from None

"""Turn whatever goes wrong in reading a dataset's file into an error that names the file."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core.errors import InputError

MEND = "Copy or generate the dataset again."
MAX_UNPACKED = 4 * 2**30  # bytes of one column in one row group, which is twice what a job can write


@contextlib.contextmanager
def reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{path} is missing. {MEND}") from None
    except (pa.ArrowException, OSError, LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
        cause = f"no {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise InputError(f"{path} is truncated, damaged or altered ({cause}). {MEND}") from None


def open_table(path: Path, footer: pq.FileMetaData | None = None) -> pq.ParquetFile:
    """A stored Parquet file, whose pages are checked as they are read. Give its `footer` if it was opened before."""
    # Arrow would take a relative path with a colon in it, such as lift:v2, for an address.
    file = pq.ParquetFile(path.absolute(), metadata=footer, page_checksum_verification=True)
    if footer is None:
        for group in map(file.metadata.row_group, range(file.metadata.num_row_groups)):
            if any(group.column(n).total_uncompressed_size > MAX_UNPACKED for n in range(group.num_columns)):
                file.close()
                raise InputError(f"{path} has a column that unpacks to over {MAX_UNPACKED >> 30} GiB, the limit.")
    return file


def read_footer(path: Path) -> pq.FileMetaData:
    with open_table(path) as file:
        return file.metadata

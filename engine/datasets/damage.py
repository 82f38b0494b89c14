"""Turn whatever goes wrong in reading a dataset's file into an error that names the file."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from simgen.core.errors import InputError

MEND = "Copy or generate the dataset again."


@contextlib.contextmanager
def reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{path} is missing. {MEND}") from None
    except (pa.ArrowException, OSError, LookupError, TypeError, ValueError) as error:
        cause = f"no {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise InputError(f"{path} is truncated, damaged or altered ({cause}). {MEND}") from None

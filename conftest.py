"""What must be set before the tests import anything. tests/conftest.py has the fixtures."""

import gc
import os

# There is a test process a core already, so more threads would only spin. A test of several workers asks for them.
for name in ("PYTHON_CPU_COUNT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(name, "1")

gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()  # The libraries' millions of objects need no searching for cycles.

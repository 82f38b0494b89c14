import os
import subprocess
import sys

CALLEE = """
from simgen.physics.jit import kernel
FACTOR = {factor}
@kernel
def scaled(x):
    return x {operator} FACTOR
"""
ENTRY = """
from callee import scaled
from simgen.physics.jit import compile_entry
@compile_entry
def entry(x):
    return scaled(x) + 1
print(entry(10), sum(entry.stats.cache_hits.values()))
"""


def run(folder, factor, operator, cache):
    (folder / "callee.py").write_text(CALLEE.format(factor=factor, operator=operator))
    (folder / "entry.py").write_text(ENTRY)
    environment = os.environ | {"SIMGEN_CACHE": str(cache), "TMPDIR": str(folder)}
    done = subprocess.run([sys.executable, "-B", "entry.py"], cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    return tuple(map(int, done.stdout.split()))


def test_a_kernel_is_cached_until_a_callee_or_its_constant_in_another_file_changes(tmp_path):
    cache = tmp_path / "cache"
    assert run(tmp_path, 2, "*", cache) == (21, 0)
    assert run(tmp_path, 2, "*", cache) == (21, 1)
    assert run(tmp_path, 3, "*", cache) == (31, 0)
    assert run(tmp_path, 3, "-", cache) == (8, 0)


def test_where_no_cache_can_be_made_a_temporary_one_serves_unless_others_can_write_to_it(tmp_path):
    (tmp_path / "file").touch()
    impossible = tmp_path / "file" / "cache"
    assert run(tmp_path, 2, "*", impossible) == (21, 0)
    assert run(tmp_path, 2, "*", impossible) == (21, 1)
    (tmp_path / f"simgen-{os.getuid()}").chmod(0o777)
    assert run(tmp_path, 2, "*", impossible) == (21, 0)

"""``halting.py SIGNAL SHARDS WORD...``: run a command, which sends itself SIGNAL once that many shards are done.

A test that watched for the shards from outside could be too late, since a small job may finish while it is not looking.
"""

import itertools
import os
import sys
from pathlib import Path

from simgen.cli import main

signal, shards, commits = int(sys.argv.pop(1)), int(sys.argv.pop(1)), itertools.count()


def before(event, arguments):
    if event == "os.rename" and Path(arguments[1]).match(".job/work/*/*") and next(commits) == shards:
        os.kill(os.getpid(), signal)


sys.addaudithook(before)
sys.exit(main())

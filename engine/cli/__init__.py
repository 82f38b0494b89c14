"""The command line: arguments in, text and exit status out."""

from simgen.cli.run import main

__all__ = ["main"]

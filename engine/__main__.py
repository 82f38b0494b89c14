"""``python -m simgen``, for when the ``simgen`` script is not on the path."""

from simgen.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

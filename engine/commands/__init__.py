"""Every command as a function, with the command line's keywords, defaults and checks, that returns its summary.

To add one, write its file (see `simgen.commands.definition`) and ``configs/command/<name>.yaml``, and list it here.
"""

from simgen.commands.definition import Command
from simgen.commands.doctor import doctor as doctor

COMMANDS: tuple[Command[...], ...] = (doctor,)
"""In the order that ``simgen --help`` shows."""

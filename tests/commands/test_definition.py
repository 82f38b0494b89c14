import shlex

import pytest

from simgen.cli.arguments import find_command, parse_arguments
from simgen.commands import COMMANDS


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_every_command_explains_its_keys_and_has_examples_that_validate(command):
    assert command.help.keys() == command.types.keys()
    examples = [shlex.split(line, comments=True) for line in command.example.splitlines() if line.startswith("simgen")]
    assert examples
    for example in examples:
        found, words = find_command(COMMANDS, [word for word in example[1:] if word != "--json"])
        assert found.resolve(parse_arguments(found, words)).keys() == found.types.keys()

import shlex

import pytest

from simgen.cli.arguments import find_command, parse_arguments
from simgen.commands import COMMANDS, generate
from simgen.core.errors import InputError


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_every_command_explains_its_keys_and_has_examples_that_validate(command):
    assert command.help.keys() == command.types.keys()
    examples = [shlex.split(line, comments=True) for line in command.example.splitlines() if line.startswith("simgen")]
    assert examples
    for example in examples:
        found, words = find_command(COMMANDS, [word for word in example[1:] if word != "--json"])
        assert found.resolve(parse_arguments(found, words)).keys() == found.types.keys()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"seed": 2**63}, "seed is too large"),
        ({"out": "x" * 300}, "out is too long for a path"),
        ({"out": "caf\udce9"}, "out is not UTF-8"),
    ],
)
def test_a_value_that_no_file_could_hold_is_bad_input(keys, message):
    with pytest.raises(InputError, match=message):
        generate("lift", **keys)

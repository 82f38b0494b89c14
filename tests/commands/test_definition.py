import shlex

import pytest

from simgen.cli.arguments import find_command, parse_arguments
from simgen.commands import COMMANDS, generate
from simgen.commands.keys import SHARED, Timeout, with_keys
from simgen.core.errors import InputError


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_every_command_explains_its_keys_and_has_examples_that_validate(command):
    assert command.help.keys() == command.types.keys() and all(command.help.values())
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


@pytest.mark.parametrize("key", ["seed", "workers", "runner", "address", "minutes", "device", "out", "llm_model"])
def test_a_key_takes_the_same_values_in_every_command(key):
    assert len({repr(command.types[key]) for command in COMMANDS if key in command.types}) == 1


def test_every_time_limit_is_named_and_bounded_alike():
    limits = {key: kind for command in COMMANDS for key, kind in command.types.items() if "timeout" in key}
    assert len(limits) >= 4 and all(key.endswith("_timeout") and kind == Timeout for key, kind in limits.items())


def test_python_s_help_has_the_shared_keys_too():
    assert f"    workers: {SHARED['workers']}\n" in generate.__doc__


def test_a_key_cannot_be_given_both_by_itself_and_in_env():
    assert with_keys({"weeks": 2}, market="grocer", robot=None) == {"weeks": 2, "market": "grocer"}
    with pytest.raises(InputError, match="market is given twice"):
        with_keys({"market": "grocer"}, market="grocer")

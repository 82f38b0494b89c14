import pickle

from simgen.core.errors import CheckFailed, InputError, unknown


def test_an_unknown_name_gets_the_closest_and_the_list():
    error = unknown("robot", "pnda", ["ur5", "panda"])
    assert isinstance(error, InputError)
    assert str(error) == "Unknown robot 'pnda'. Did you mean 'panda'? Choose from: panda, ur5."


def test_a_far_or_huge_name_gets_no_guess_and_a_short_message():
    message = str(unknown("robot", "z" * 100_000, ["panda"]))
    assert "Did you mean" not in message
    assert len(message) < 200


def test_a_failed_check_crosses_processes_with_its_summary():
    copy = pickle.loads(pickle.dumps(CheckFailed("differs", {"identical": 9})))
    assert (type(copy), str(copy), copy.summary) == (CheckFailed, "differs", {"identical": 9})

import shlex
import sys

import pytest

from simgen.core import extras


def test_the_install_command_is_for_this_interpreter_and_a_mere_folder_is_no_library(tmp_path, monkeypatch):
    (tmp_path / "folder_of_logs").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "executable", "/my envs/é/bin/python")
    extras.require("learn", "Training", "numpy")
    with pytest.raises(extras.MissingExtra, match="^Training needs the learn extra: ") as caught:
        extras.require("learn", "Training", "numpy", "folder_of_logs")
    command = shlex.split(str(caught.value).partition(": ")[2])
    assert sys.executable in command and "install" in command and command[-1] == "simgen[learn]"

"""Proposers that are not this program: any command, or a language model. Nothing that they give is trusted."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from simgen.core import atomic
from simgen.core.errors import InputError, SimgenError, quoted
from simgen.core.llm import LanguageModel, ModelError
from simgen.core.seeding import derive
from simgen.flywheel.proposers.proposer import Outlook, Proposer
from simgen.flywheel.proposers.workspace import PROPOSALS, aim, diagnoses
from simgen.flywheel.records import Proposal, as_fault

LOG, MAX_LOG = "proposer.log", 20_000  # bytes, from its end
MAX_KEPT = 2**20  # bytes of a file that it left
MAX_LISTED = 10_000  # entries of the folder that are looked at
SHOWN = 24  # of the latest environments, to a language model
SIDECAR = ".stress.yaml"


class CommandProposer(Proposer):
    """Runs in a copy of the workspace, away from the run's own folder. It has all the rights of the user."""

    def __init__(self, command: str, seconds: float, others: Sequence[str]) -> None:
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"The proposer {quoted(command)} is no command: {error}.") from None
        if not words or not (program := shutil.which(words[0])):
            raise InputError(f"The proposer {quoted(command)} is no program here, nor one of: {', '.join(others)}.")
        # It runs in another folder, so the files that it names get their whole paths.
        named = [os.path.abspath(word) if os.path.isfile(word) else word for word in words[1:]]
        self._words, self._seconds = [os.path.abspath(program), *named], seconds

    def propose(self, outlook: Outlook, workspace: Path) -> tuple[list[Proposal], str]:
        with tempfile.TemporaryDirectory(prefix="simgen-proposer-", ignore_cleanup_errors=True) as scratch:
            trouble = self._run(copy := shutil.copytree(workspace, Path(scratch, "workspace")), workspace / LOG)
            files = _left_in(copy / PROPOSALS)[: outlook.settings.proposals]
            for file in files:
                _keep_copy(file, workspace / PROPOSALS)
            return [_read(outlook, file).replace(move="command", file=_printable(file.name)) for file in files], trouble

    def _run(self, folder: Path, log: Path) -> str:
        with tempfile.TemporaryFile() as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            try:
                process = subprocess.Popen(self._words, cwd=folder, start_new_session=True, **streams)  # type: ignore[call-overload]
            except OSError as error:
                return f"The proposer did not start: {error.strerror}."
            try:
                status = process.wait(self._seconds)
                trouble = f"The proposer ended with status {status}." if status else ""
            except subprocess.TimeoutExpired:
                trouble = f"The proposer was stopped after {self._seconds:g} s."
            finally:
                _stop(process)
            output.seek(max(0, output.seek(0, os.SEEK_END) - MAX_LOG))
            atomic.write_bytes(log, output.read(MAX_LOG))
        return trouble


def _stop(process: subprocess.Popen[bytes]) -> None:
    """With whatever it started."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
    process.wait()


def _left_in(folder: Path) -> list[Path]:
    if folder.is_symlink() or not folder.is_dir():
        return []
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        names = [entry.name for entry in islice(entries, MAX_LISTED)]
        return [
            folder / name
            for name in sorted(names)
            if name.lower().endswith((".yaml", ".yml")) and not name.endswith(SIDECAR)
        ]
    return []


def plain_file(file: Path) -> Path:
    """A link could lead to anything, and reading a pipe would never end."""
    if file.is_symlink() or not file.is_file():
        raise InputError(f"{file.name} is no plain file.")
    return file


def _keep_copy(file: Path, folder: Path) -> None:
    """For the record. One that cannot be kept is still read, and then says what is wrong with it."""
    with contextlib.suppress(OSError, InputError):
        if plain_file(file).stat().st_size <= MAX_KEPT:
            shutil.copyfile(file, folder / _printable(file.name))


def _printable(text: str) -> str:
    """A file's name may be any bytes."""
    return text.encode(errors="replace").decode()


def _read(outlook: Outlook, file: Path) -> Proposal:
    try:
        challenge = outlook.domain.read(plain_file(file))
        outlook.domain.signature(challenge)
        return Proposal(challenge=challenge)
    except Exception as error:  # noqa: BLE001 - no file may stop the run
        return Proposal(fault=_printable(as_fault(error).replace(f"{file.parent}{os.sep}", "")))


class ModelProposer(Proposer):
    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def propose(self, outlook: Outlook, workspace: Path) -> tuple[list[Proposal], str]:
        rows = ["- {title}: {status}, score {score}, failures {causes}".format(**row) for row in diagnoses(outlook)]
        rows = rows[-SHOWN:] + [f"- Not valid: {each['reason']}" for each in outlook.last if "reason" in each]
        proposals, made = list[Proposal](), list[str]()
        for index in range(outlook.settings.proposals):
            prompt = "\n".join([aim(outlook), "So far:", *rows, *made, "Make one new environment."])
            try:
                challenge = outlook.domain.ask(self._model, prompt, derive(outlook.seed, index))
            except ModelError as error:
                return proposals, str(error)
            except SimgenError as error:
                proposals.append(Proposal(fault=str(error), move="llm"))
            else:
                proposals.append(Proposal(challenge=challenge, move="llm"))
                made.append(f"- {outlook.domain.title(challenge)}: just made")
        return proposals, ""

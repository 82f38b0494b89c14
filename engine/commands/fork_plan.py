"""From the keys of ``simgen fork`` to a study and its trials. All bad input is met here, before anything is written."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simgen.core.errors import InputError, quoted
from simgen.core.progress import note
from simgen.studies.fork.arms import Arms, load_arms
from simgen.studies.fork.opening import open_source
from simgen.studies.fork.source import Arm, Conditions, Mode, Source
from simgen.studies.fork.study import MAX_BRANCHES, Study, Trial

REPLICATES, SWEEP_REPLICATES = 16, 8


@dataclass(frozen=True, kw_only=True)
class Keys:
    """Those of the command that decide the result."""

    episode: int
    at: int | None
    arms: dict[Any, Any] | Path | None
    replicates: int | None
    seed: int
    mode: Mode
    metric: str | None
    horizon: int | None
    sweep: bool
    every: int | None
    policy: str | None
    noise: float | None
    allow: list[str]


@dataclass(frozen=True)
class Plan:
    """With no `arms`, the source says what to try at each of the `moments`."""

    study: Study
    moments: range
    arms: tuple[Arm, ...] | None
    replicates: int
    sweep: bool

    def arms_at(self, at: int) -> tuple[Arm, ...]:
        return self.arms or tuple(self.study.source.probes(at))

    def trials(self) -> list[Trial]:
        unit, futures = self.study.source.UNIT, range(self.replicates) or [None]
        trials = [Trial(at, arms, futures) for at in self.moments if (arms := self.arms_at(at))]
        if not trials:
            raise InputError(f"Nothing was decided in those {unit}s, so there is nothing to sweep. Give arms=.")
        if (branches := sum(trial.branches for trial in trials)) > MAX_BRANCHES:
            raise InputError(
                f"That is {branches:,} branches, and a fork runs at most {MAX_BRANCHES:,}. "
                f"Use fewer replicates{', or a larger every=' if self.sweep else ' or arms'}."
            )
        return trials

    def checked(self) -> "Plan":
        """After a look at each arm where it begins, and a check that the user's own code repeats itself."""
        study, repeatable = self.study, True
        for arm in (None, *(self.arms or ())):
            fork = study.fork(self.moments[0], arm, 0)
            try:
                study.source.check(fork, strict=not self.sweep)
            except InputError as error:
                raise InputError(f"In the arm {quoted(arm.name)}: {error}" if arm else str(error)) from None
            if repeatable and study.source.code_named(study.conditions, fork.interventions):
                repeatable = len({study.source.run(fork, study.metric).digest for _ in range(2)}) == 1
        if not repeatable:
            note(
                "The same branch came out differently twice, so the arms cannot share their luck, and the intervals "
                "will be wider. Let the policy draw from the global generator of NumPy, torch or Python."
            )
        return replace(self, study=replace(study, repeatable=repeatable))

    def settings(self) -> dict[str, Any]:
        arms = self.arms and [[arm.name, [each.plain() for each in arm.interventions]] for arm in self.arms]
        return self.study.conditions.model_dump() | {
            "source": self.study.source.fingerprint(),
            "at": self.moments.start,
            "every": self.moments.step if self.sweep else None,
            "arms": arms,
            "replicates": self.replicates,
            "metric": self.study.metric.name,
        }


def plan(path: Path, keys: Keys) -> Plan:
    if keys.arms is None and not keys.sweep:
        raise InputError("There is nothing to try. Give arms=FILE, or leave out sweep=false.")
    if keys.every and not keys.sweep:
        raise InputError("every is of use only to a sweep. Add sweep=true, or leave it out.")
    label = str(keys.arms) if isinstance(keys.arms, Path) else "arms"
    file = None if keys.arms is None else load_arms(keys.arms)
    source = open_source(path, keys.episode, keys.policy)
    arms = _arms(source, file, label) if file else None

    horizon = keys.horizon or (file.horizon if file else None)
    conditions = Conditions(seed=keys.seed, mode=keys.mode, horizon=horizon, policy=keys.policy, noise=keys.noise)
    _check_code(source, conditions, arms or (), keys)
    usual = source.sweep_metric() if keys.sweep else next(iter(source.METRICS))
    metric = source.metric(keys.metric or (file and file.metric) or usual)
    first = _moment(source, keys.at, source.span.start if keys.sweep else source.present)
    moments = range(first, source.span.stop if keys.sweep else first + 1)
    moments = moments[:: keys.every or source.stride(len(moments))]
    _check_timing(source, arms or (), first, horizon)
    replicates = keys.replicates if keys.replicates is not None else SWEEP_REPLICATES if keys.sweep else REPLICATES
    return Plan(Study(source, conditions, metric), moments, arms, replicates, keys.sweep)


def _arms(source: Source, file: Arms, label: str) -> tuple[Arm, ...]:
    return tuple(
        Arm(name, tuple(source.parse(each, f"{label}, arm {quoted(name)}") for each in listed))
        for name, listed in file.arms.items()
    )


def _check_code(source: Source, conditions: Conditions, arms: tuple[Arm, ...], keys: Keys) -> None:
    """A name that the user typed may be imported. One that only a file holds may not."""
    interventions = [each for arm in arms for each in arm.interventions]
    allowed = {*keys.allow, keys.policy}
    if isinstance(keys.arms, dict):
        allowed |= {*source.code_named(conditions, interventions)} - {*source.code_named(conditions, ())}
    if refused := sorted({*source.code_named(conditions, interventions)} - allowed):
        raise InputError(
            f"This fork needs {quoted(refused[0])}, which is not built in, and simgen runs no code just because a file "
            f"names it. If you trust it, add allow=[{','.join(refused)}]."
        )


def _moment(source: Source, at: int | None, default: int) -> int:
    span = source.span
    moment = default if at is None else span.stop + at if at < 0 else at
    if moment not in span:
        earlier = " For an earlier one, fork what it came from." if 0 <= moment < span.start else ""
        raise InputError(f"at={at}: this run can be forked at {source.UNIT}s {span.start} to {span[-1]}.{earlier}")
    return moment


def _check_timing(source: Source, arms: tuple[Arm, ...], at: int, horizon: int | None) -> None:
    room = source.end(at, horizon) - at
    for arm in arms:
        if late := [each.after for each in arm.interventions if each.after >= room]:
            raise InputError(
                f"In the arm {quoted(arm.name)}, after={late[0]} would never come: a branch runs {room} {source.UNIT}s."
            )

"""From the keys of ``simgen fork`` to a study and its trials. All bad input is met here, before anything is written."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simgen.core.errors import InputError, quoted
from simgen.core.progress import note
from simgen.minicorp.firm.agents.staff import LLM
from simgen.policies.folders import names_a_folder
from simgen.studies.fork.arms import Arms, load_arms
from simgen.studies.fork.opening import open_source
from simgen.studies.fork.robot.source import RobotSource
from simgen.studies.fork.source import Arm, Conditions, Source, Sweep
from simgen.studies.fork.study import MAX_BRANCHES, Study, Trial

REPLICATES = 16


@dataclass(frozen=True, kw_only=True)
class Keys:
    """Those of the command that decide the result."""

    episode: int
    at: int | None
    arms: dict[Any, Any] | Path | None
    replicates: int | None
    conditions: Conditions
    metric: str | None
    sweep: bool
    every: int | None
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

    def code_named(self) -> set[str]:
        """What its branches would import or call, that is not built in."""
        study, arms = self.study, (None, *(self.arms or ()))
        if self.sweep and (horizon := study.conditions.horizon):  # One long branch stands for those of all its moments.
            reach = study.conditions.replace(horizon=horizon + study.source.span[-1] - self.moments.start)
            study = replace(study, conditions=reach)
        return {name for arm in arms for name in study.source.code_named(study.fork(self.moments.start, arm, 0))}

    def trials(self) -> list[Trial]:
        unit, futures = self.study.source.UNIT, range(self.replicates) or [None]
        trials = [Trial(at, arms, futures) for at in self.moments if (arms := self.arms_at(at))]
        if not trials:
            raise InputError(f"Nothing was decided in those {unit}s, so there is nothing to sweep. Give arms=.")
        if (branches := sum(trial.branches for trial in trials)) > MAX_BRANCHES:
            raise InputError(
                f"That is {branches:,} branches, and a fork runs at most {MAX_BRANCHES:,}. "
                f"Use fewer replicates{', or a larger sweep_every=' if self.sweep else ' or arms'}."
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
            # A model's replies are kept, so it repeats itself.
            if repeatable and (named := study.source.code_named(fork)) and LLM not in named:
                repeatable = len({study.source.run(fork, study.metric).digest for _ in range(2)}) == 1
        if not repeatable:
            note(
                "The same branch came out differently twice, so the arms cannot share their luck, and the intervals "
                "will be wider. Let a policy draw from the global generator of NumPy, torch or Python, and an agent "
                "from `desk.seed`."
            )
        return replace(self, study=replace(study, repeatable=repeatable))

    def settings(self) -> dict[str, Any]:
        arms = self.arms and [[arm.name, [each.plain() for each in arm.interventions]] for arm in self.arms]
        return self.study.conditions.model_dump() | {
            "source": self.study.source.fingerprint(),
            "at": self.moments.start,
            "sweep_every": self.moments.step if self.sweep else None,
            "arms": arms,
            "replicates": self.replicates,
            "metric": self.study.metric.name,
        }


def plan(path: Path, keys: Keys) -> Plan:
    if keys.arms is None and not keys.sweep:
        raise InputError("There is nothing to try. Give arms=FILE, or leave out sweep=false.")
    if keys.every and not keys.sweep:
        raise InputError("sweep_every is of use only to a sweep. Add sweep=true, or leave it out.")
    file = None if keys.arms is None else load_arms(keys.arms)
    source = open_source(path, keys.episode, keys.conditions)
    arms = _arms(source, file, str(keys.arms) if isinstance(keys.arms, Path) else "arms") if file else None

    first = _moment(source, keys.at, source.span.start if keys.sweep else source.present)
    moments = range(first, source.span.stop if keys.sweep else first + 1)
    usual = source.sweep(len(moments)) if keys.sweep else Sweep(next(iter(source.METRICS)), 1, REPLICATES, None)
    horizon = keys.conditions.horizon or (file.horizon if file else None) or usual.horizon
    metric = source.metric(keys.metric or (file.metric if file else None) or usual.metric)
    replicates = usual.replicates if keys.replicates is None else keys.replicates
    conditions = keys.conditions.replace(horizon=horizon)
    if conditions.mode == "hold" and path.is_file():  # They have made the record that follows a checkpoint.
        conditions = conditions.replace(policy=None, agents=None)
    study = Study(source, conditions, metric)
    result = Plan(study, moments[:: keys.every or usual.every], arms, replicates, keys.sweep)
    _check_timing(result)
    _check_code(result, keys)
    return result


def _arms(source: Source, file: Arms, label: str) -> tuple[Arm, ...]:
    return tuple(
        Arm(name, tuple(source.parse(each, f"{label}, arm {quoted(name)}") for each in listed))
        for name, listed in file.arms.items()
    )


def _check_code(plan: Plan, keys: Keys) -> None:
    """A name that the user typed may be imported or called. One that only a file holds may not. A folder is data."""
    agents = keys.conditions.agents
    allowed = {*keys.allow, keys.conditions.policy, *(agents.values() if isinstance(agents, dict) else [agents])}
    if isinstance(keys.arms, dict):
        allowed |= plan.code_named() - replace(plan, arms=None).code_named()
    if isinstance(plan.study.source, RobotSource):
        allowed |= {name for name in plan.code_named() if ":" not in name and names_a_folder(name)}
    if refused := sorted(plan.code_named() - allowed):
        raise InputError(
            f"This fork needs {quoted(refused[0])}, which only a file names, and for that simgen runs no code and "
            f"calls no model. If you trust it, add allow=[{','.join(refused)}]. Or use mode=hold."
        )


def _moment(source: Source, at: int | None, default: int) -> int:
    span = source.span
    moment = default if at is None else span.stop + at if at < 0 else at
    if moment not in span:
        earlier = " For an earlier one, fork what it came from." if 0 <= moment < span.start else ""
        raise InputError(f"at={at}: this run can be forked at {source.UNIT}s {span.start} to {span[-1]}.{earlier}")
    return moment


def _check_timing(plan: Plan) -> None:
    source, at = plan.study.source, plan.moments.start
    room = source.end(at, plan.study.conditions) - at
    for arm in plan.arms or ():
        if late := [each.after for each in arm.interventions if each.after >= room]:
            raise InputError(
                f"In the arm {quoted(arm.name)}, after={late[0]} would never come: a branch runs {room} {source.UNIT}s."
            )

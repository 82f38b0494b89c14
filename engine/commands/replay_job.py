"""The steps of ``simgen replay``. With a folder to write to it is a resumable job, and without one it only looks."""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from simgen.commands.definition import Summary
from simgen.commands.replay_checks import check_outside
from simgen.commands.replay_shard import FINDINGS, Examiner
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.errors import CheckFailed, InputError
from simgen.core.jobs import Job
from simgen.core.progress import note, progress
from simgen.core.stopwatch import Stopwatch
from simgen.core.versions import drift
from simgen.core.workers import map_unordered
from simgen.datasets.assembly import Assembler
from simgen.datasets.checksums import CHECKSUMS, damaged_files, require_whole
from simgen.datasets.columns import check_episode
from simgen.datasets.contents import Contents
from simgen.datasets.damage import MEND
from simgen.datasets.episodes import Dataset, dataset_folders
from simgen.datasets.filming import why_no_gl
from simgen.datasets.recipe import FormatName
from simgen.datasets.replay_files import FOLDER
from simgen.datasets.sensors import Sensors
from simgen.datasets.shards import Shard, split
from simgen.datasets.tally import SAMPLE_EPISODES
from simgen.datasets.task_files import copy_tasks
from simgen.envs.cameras import check_cameras
from simgen.reports.dataset_card import seal
from simgen.reports.replay import replay_report

MAX_LISTED = 100  # differences or damaged files in a summary


class _Source(NamedTuple):
    """One robot's dataset, at `folder` within the path that was given, and what to do with it."""

    folder: str
    dataset: Dataset
    episodes: range
    damage: list[str]
    examiner: Examiner

    @property
    def shards(self) -> list[range]:
        filmed = bool(self.examiner.contents and self.examiner.contents.recipe.sensors.cameras)
        return [self.episodes[some.start : some.stop] for some in split(len(self.episodes), filmed)]


def run(
    path: Path,
    episode: int | None,
    sensors: Sensors,
    format: FormatName | None,
    workers: int,
    out: Path | None,
    stopwatch: Stopwatch,
    more: Summary | None = None,
) -> Summary:
    """Replay one episode or all, and add `more` to the summary. Raises `CheckFailed` for a difference or damage."""
    if (sensors.cameras or format) and out is None:
        raise InputError("A new dataset needs a folder. Add out=FOLDER, or leave out cameras and format.")
    check_outside(out, path, "the dataset")
    roots = dataset_folders(path)
    if no_gl := why_no_gl() if sensors.cameras else None:
        note(f"{no_gl}\nGoing on with the check alone: there will be no new dataset.")
        sensors, format = Sensors(), None
    sources = [_open(root, root.relative_to(path).as_posix(), episode, sensors, format) for root in roots]
    if changed := list(dict.fromkeys(line for each in sources for line in drift(each.dataset.manifest.versions))):
        note(f"This dataset was recorded with other versions, so it may drift: {'; '.join(changed)}.")
    damage = [line for source in sources for line in source.damage]

    def summarised(findings: Iterable[tuple[str, Summary]], datasets: list[Summary]) -> Summary:
        return {
            **(more or {}),
            "source": str(path),
            "instruction": sources[0].dataset.manifest.contents.title,
            **_totals(findings),
            "damage": damage[:MAX_LISTED],
            "drift": changed,
            "datasets": datasets,
            "cameras": list(sensors.cameras),
            "no_video_because": no_gl,
            "out": out and str(out),
            **stopwatch.cost(),
        }

    announce_compilation()
    if out is None:
        with _blaming(damage):
            return _judged(summarised((each for source in sources for each in _look(source, workers)), []))

    # The data is among the settings, so that an old verdict is never given for a dataset that has changed since.
    settings = {"dataset": _fingerprint(sources), "episode": episode, "drift": changed, "format": format}
    job = Job(out, "replay", settings | sensors.model_dump(mode="json"))
    if (summary := job.finished()) is None:
        with job:
            done = []
            for number, source in enumerate(sources):
                work, shards, stage = source.examiner, source.shards, f"robot{number}"
                sizes = list(map(len, shards))
                with _blaming(damage):
                    folders = job.run(work, shards, workers=workers, label="Replaying", sizes=sizes, stage=stage)
                done.append((source, folders))
            with job.publishing() as root:
                videos: dict[str, dict[str, Path]] = {}
                made = [_assemble(root, source, folders, videos) for source, folders in done]
                findings = ((s.folder, json.loads((f / FINDINGS).read_bytes())) for s, folders in done for f in folders)
                summary = summarised(findings, [each for each in made if each])
                atomic.write_text(root / "report.html", replay_report(summary, videos))
            summary = job.finish(summary)
    else:
        require_whole(job.out / dataset["folder"] for dataset in summary["datasets"])
    return _judged(summary)


def _open(root: Path, folder: str, episode: int | None, sensors: Sensors, format: FormatName | None) -> _Source:
    try:
        dataset = Dataset(root)
    except InputError:
        with _blaming(damaged_files(root)):
            raise
    if episode is None:
        episodes, damage = range(len(dataset)), damaged_files(root)
    else:
        check_episode(episode, len(dataset), root)
        episodes, damage = range(episode, episode + 1), dataset.damage()
        with _blaming(damage):
            damage = dataset.damage(dataset.read(episode)[0].files)
    contents: Contents | None = None
    if sensors.cameras or format:
        if damage:
            raise InputError(f"{damage[0]} No new dataset is made from a damaged one. {MEND}")
        old = dataset.manifest.contents
        contents = old.replace(recipe=old.recipe.replace(sensors=sensors, format=format or old.recipe.format))
        for key in {key.task: key for key in dataset.ours.keys}.values():
            blueprint = dataset.ours.blueprint(key)
            sensors.check_length(blueprint.max_steps, raw_images=contents.recipe.format == "minari")
        check_cameras(blueprint.scene, sensors.cameras, sensors.extra_cameras)
    return _Source(folder, dataset, episodes, damage, Examiner(dataset, contents))


@contextlib.contextmanager
def _blaming(damage: list[str]) -> Iterator[None]:
    """Whatever goes wrong in reading a dataset that is known to be damaged is put down to that."""
    try:
        yield
    except CheckFailed:
        raise
    except Exception as error:
        if not damage or (isinstance(error, OSError) and "No space left" in str(error)):
            raise
        told = str(error) if isinstance(error, InputError) else MEND
        if "Upgrade simgen" in told:  # A newer format may keep its checksums otherwise.
            raise InputError(f"{told} If it is not newer: {damage[0]}") from None
        raise InputError(told if told.startswith(damage[0]) else f"{damage[0]} {told}") from None


def _look(source: _Source, workers: int) -> Iterator[tuple[str, Summary]]:
    shards = source.shards
    calls = map_unordered(source.examiner.examine, ((shard,) for shard in shards), min(workers, len(shards)))
    with progress("Replaying", len(source.episodes)) as advance, contextlib.closing(calls):
        for _, findings in calls:
            advance(findings["checked"])
            yield source.folder, findings


def _fingerprint(sources: list[_Source]) -> str:
    digest = hashlib.sha256()
    for source in sources:
        listing = source.dataset.root / CHECKSUMS
        digest.update(listing.read_bytes() if listing.is_file() else b"")
        digest.update(repr([line.removeprefix(str(source.dataset.root)) for line in source.damage]).encode())
        if len(source.episodes) < len(source.dataset):  # Then the table that it shares with others was not checked.
            columns = source.dataset.read(source.episodes[0])[0].columns
            digest.update(repr([values.tolist() for values in columns.values() if values.size < 2**20]).encode())
    return digest.hexdigest()[:16]


def _assemble(out: Path, source: _Source, shards: Iterable[Path], shown: dict[str, dict[str, Path]]) -> Summary | None:
    """Write the new dataset, if there is to be one, and add its first videos to `shown`."""
    if (contents := source.examiner.contents) is None:
        return None
    root, old, number = out / source.folder, source.dataset.ours, 0
    copy_tasks(old.root, root)
    with Assembler(root, contents, replayed=True) as assembler:
        for key in old.keys:
            assembler.add_blueprint(key, old.blueprint_text(key))
        assembler.add_attempts(old.attempts())
        for episode in (episode for folder in shards for _, episode in Shard(folder) if episode):
            assembler.add_episode(episode)
            if episode.videos and len(shown) < SAMPLE_EPISODES:
                name = f"Episode {number}" if source.folder == "." else f"Episode {number} of {source.folder}"
                shown[name] = {camera: video.path for camera, video in episode.videos.items()}
            number += 1
    if not (assembler.manifest and assembler.blueprint):
        shutil.rmtree(root / FOLDER)
        return None
    seal(root, assembler.manifest, assembler.blueprint)
    counts = assembler.manifest.model_dump(mode="json", include={"episodes", "frames", "splits"})
    return {"robot": contents.robot, "folder": source.folder, "format": contents.recipe.format} | counts


def _totals(findings: Iterable[tuple[str, Summary]]) -> Summary:
    checked = frames = differing = 0
    differences: list[Summary] = []
    for folder, found in findings:
        checked, frames = checked + found["checked"], frames + found["frames"]
        differing += len(found["differences"])
        differences += [each if folder == "." else each | {"robot": folder} for each in found["differences"]]
        differences = sorted(differences, key=lambda each: (each.get("robot", ""), each["episode"]))[:MAX_LISTED]
    return {"checked": checked, "identical": checked - differing, "frames": frames, "differences": differences}


def _judged(summary: Summary) -> Summary:
    damage = summary["damage"]
    harm = f"{damage[0]}{' Other files are damaged too.' if damage[1:] else ''} {MEND}" if damage else ""
    if summary["differences"]:
        first, others = summary["differences"][0], summary["checked"] - summary["identical"] - 1
        which = f"{first['episode']} of {first['robot']}" if "robot" in first else first["episode"]
        message = f"Episode {which} first differs at step {first['step']}, in: {', '.join(first['what'])}."
        if others:
            message += f" {others} more differ{'s' * (others == 1)}."
        causes = [harm] if harm else []
        if "action" in first["what"]:
            causes.insert(0, "That action is not the one that was recorded.")
        elif summary["drift"]:
            causes.append(f"Replay it with the versions that recorded it ({'; '.join(summary['drift'])}).")
        if summary["datasets"]:
            kept = sum(each["episodes"] for each in summary["datasets"])
            causes.append(f"The new dataset has the {kept} episodes that still end as they did.")
        cause = " ".join(causes) or "The dataset was altered, or this simgen or processor computes differently."
        raise CheckFailed(f"{message} {cause}", summary)
    if harm:
        raise CheckFailed(f"Every step is identical, but {harm}", summary)
    return summary

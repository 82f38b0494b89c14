"""The steps of ``simgen replay``. With a folder to write to it is a resumable job, and without one it only looks."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.stopwatch import Stopwatch
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.errors import CheckFailed, InputError
from simgen.core.jobs import Job
from simgen.core.progress import note, progress
from simgen.core.versions import drift
from simgen.datasets.filming import film, why_no_gl
from simgen.datasets.recipe import check_viewing
from simgen.datasets.replay import Replayer
from simgen.datasets.shards import split
from simgen.datasets.tally import SAMPLE_EPISODES
from simgen.envs.cameras import check_cameras
from simgen.envs.options import Viewing
from simgen.reports.replay import replay_report

MAX_LISTED = 100  # differences or faults in a summary
_FINDINGS = "findings.json"


def run(path: Path, episode: int | None, viewing: Viewing, out: Path | None, stopwatch: Stopwatch) -> Summary:
    """Replay one episode or all. Raises `CheckFailed` if any differs."""
    check_viewing(viewing)
    if viewing.cameras and out is None:
        raise InputError("Videos need a folder. Add out=FOLDER, or leave out cameras.")
    if out is not None and out.resolve().is_relative_to(path.resolve()):
        raise InputError(f"{out} is inside the dataset, which replay never changes. Choose another out=.")
    replayer = Replayer(path)
    if episode is not None and episode >= len(replayer):
        raise InputError(f"{path} has episodes 0 to {len(replayer) - 1}, and no episode {episode}.")
    episodes = range(len(replayer)) if episode is None else range(episode, episode + 1)
    if changed := drift(replayer.stored.versions):
        note(f"This dataset was recorded with other versions, so it may drift: {'; '.join(changed)}.")
    blueprint = replayer.world_of(episodes[0]).blueprint
    if viewing.cameras:
        check_cameras(blueprint.scene, viewing.cameras)
    if no_gl := why_no_gl() if viewing.cameras else None:
        note(f"{no_gl}\nGoing on with the check alone: there will be no video.")
        viewing = viewing.replace(cameras=())

    def summarised(findings: Iterable[Summary]) -> Summary:
        return {
            "dataset": str(path),
            "instruction": blueprint.instruction,
            **_totals(findings),
            "drift": changed,
            "cameras": list(viewing.cameras),
            "no_video_because": no_gl,
            "out": out and str(out),
            "seconds": round(stopwatch.seconds, 2),
        }

    def fill(shard: range, folder: Path) -> None:
        atomic.write_json(folder / _FINDINGS, [_examine(replayer, episodes[n], viewing, folder) for n in shard])

    announce_compilation()
    if out is None:
        findings = []
        with progress("Replaying", len(episodes)) as advance:
            for number in episodes:
                findings.append(_examine(replayer, number, viewing, None))
                advance()
        return _judged(summarised(findings))

    # The data is among the settings, so that an old verdict is never given for a dataset that has changed since.
    settings = {"dataset": replayer.fingerprint(), "episode": episode, "drift": changed}
    job = Job(out, "replay", settings | viewing.model_dump(mode="json"))
    if (summary := job.finished()) is None:
        with job:
            shards = split(len(episodes))
            folders = job.run(fill, shards, label="Replaying", sizes=list(map(len, shards)))
            with job.publishing() as root:
                videos = _gather_videos(folders, root / "videos", viewing)
                summary = summarised(row for each in folders for row in json.loads((each / _FINDINGS).read_bytes()))
                atomic.write_text(root / "report.html", replay_report(summary, videos))
            summary = job.finish(summary)
    return _judged(summary)


def _examine(replayer: Replayer, episode: int, viewing: Viewing, folder: Path | None) -> Summary:
    worlds, recording, difference, video_faults = replayer.replay(episode)
    if folder and recording:
        seed = replayer.stored.trace(episode).seed
        film(worlds.blueprint, seed, recording, viewing, folder / f"episode_{episode:06d}")
    frames = len(recording) if recording else 0
    return {"frames": frames, "difference": difference and difference._asdict(), "video_faults": video_faults}


def _totals(findings: Iterable[Summary]) -> Summary:
    checked = frames = 0
    differences, video_faults = [], []
    for finding in findings:
        checked, frames = checked + 1, frames + finding["frames"]
        differences += [finding["difference"]] if finding["difference"] else []
        video_faults += finding["video_faults"]
    return {
        "checked": checked,
        "identical": checked - len(differences),
        "frames": frames,
        "differences": differences[:MAX_LISTED],
        "video_faults": list(dict.fromkeys(video_faults))[:MAX_LISTED],
    }


def _gather_videos(shards: list[Path], target: Path, viewing: Viewing) -> dict[int, dict[str, Path]]:
    """Copy the videos, since a resumed job may need the shards again, and return the first few for the report."""
    shown: dict[int, dict[str, Path]] = {}
    for folder in (folder for shard in shards for folder in sorted(shard.glob("episode_*"))):
        shutil.copytree(folder, target / folder.name)
        if len(shown) < SAMPLE_EPISODES:
            shown[int(folder.name.partition("_")[2])] = {name: folder / f"{name}.mp4" for name in viewing.cameras}
    return shown


def _judged(summary: Summary) -> Summary:
    if summary["differences"]:
        first, others = summary["differences"][0], summary["checked"] - summary["identical"] - 1
        message = f"Episode {first['episode']} first differs at step {first['step']}, in: {', '.join(first['what'])}."
        if others:
            message += f" {others} more differ{'s' * (others == 1)}."
        if "action" in first["what"]:
            cause = "That action is not the one that was recorded."
        elif summary["drift"]:
            cause = f"Replay it with the versions that recorded it ({'; '.join(summary['drift'])})."
        else:
            cause = "The dataset was altered, or this simgen or processor computes differently."
        raise CheckFailed(f"{message} {cause}", summary)
    if summary["video_faults"]:
        raise CheckFailed(
            f"The states are identical, but the videos are not whole. {summary['video_faults'][0]}", summary
        )
    return summary

import pytest
from PIL import Image

from simgen.commands import gallery
from simgen.core import extras
from simgen.datasets.video import read_frames
from simgen.physics import gl


@pytest.mark.skipif(gl.backend() is None, reason="there is no working OpenGL")
def test_a_gallery_has_a_video_and_a_still_of_each_task_that_can_run(tmp_path, monkeypatch):
    real = extras.find_spec
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == "genesis" else real(name))
    summary = gallery(tasks=["reach", "bimanual/lift_pot", "liquid/pour_into_bowl"], resolution=64, out=tmp_path / "g")
    assert [(each["robot"], each["success"]) for each in summary["tasks"]] == [("panda", True), ("aloha", True)]
    assert "simgen[fluids]" in summary["skipped"][0]["reason"]
    assert Image.open(tmp_path / "g" / summary["file"]).width == 2 * 64 + 4
    frames = list(read_frames(tmp_path / "g" / summary["tasks"][1]["video"]))
    assert len(frames) > 20 and (frames[0] != frames[-1]).mean() > 0.05

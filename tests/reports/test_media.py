import base64
import io

import av
import numpy as np

from simgen.datasets.video import VideoEncoder
from simgen.reports import media


def video(path, height, width):
    """Three frames, red above and blue below."""
    image = np.zeros((height, width, 3), np.uint8)
    image[: height // 2], image[height // 2 :] = (200, 30, 30), (30, 30, 200)
    with VideoEncoder(path, width=width, height=height, fps=20) as encoder:
        for _ in range(3):
            encoder.add(image)
    return path


def decoded(address):
    with av.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))) as container:
        return np.array([frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)])


def test_a_large_video_is_shrunk_with_its_poster_and_keeps_its_colours(tmp_path):
    ((clip,),) = media.clips([{"front": video(tmp_path / "large.mp4", 512, 1024)}])
    for address, count in ((clip.video, 3), (clip.poster, 1)):
        frames = decoded(address)
        assert frames.shape == (count, 256, 512, 3)
        assert np.allclose(frames[0, (60, 200), 100], [(200, 30, 30), (30, 30, 200)], atol=8)


def test_episodes_are_embedded_only_while_they_fit(tmp_path, monkeypatch):
    path = video(tmp_path / "small.mp4", 32, 32)
    monkeypatch.setattr(media, "MAX_VIDEO_BYTES", 5 * path.stat().st_size)
    assert [len(episode) for episode in media.clips([{"front": path, "wrist": path}] * 4)] == [2, 2]

import av
import numpy as np
import pytest

from simgen.core.errors import InputError
from simgen.datasets.video import KEYFRAME_INTERVAL, VideoEncoder, read_frames


def encode(path, images):
    with VideoEncoder(path, width=64, height=48, fps=20) as encoder:
        for image in images:
            encoder.add(image)
    return encoder.close()


@pytest.fixture
def clip(tmp_path, card):
    return encode(tmp_path / "clip.mp4", map(card, range(25)))


@pytest.mark.parametrize(("start", "count"), [(0, None), (0, 1), (9, 3), (10, 1), (24, 1)])
def test_any_stretch_decodes_upright_in_order_and_in_its_colours(clip, is_card, start, count):
    frames = list(read_frames(clip.path, start, count))
    assert len(frames) == (count or 25)
    assert all(is_card(frame, start + n) for n, frame in enumerate(frames))


def test_the_file_is_what_browsers_play_and_loaders_seek_in(clip):
    data = clip.path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(str(clip.path)) as container:
        stream = container.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt) == ("h264", "yuv420p")
        packets = [packet for packet in container.demux() if packet.size]
        assert [packet.pts * packet.time_base * 20 for packet in packets] == list(range(25))
        keyframes = [n for n, packet in enumerate(packets) if packet.is_keyframe]
    assert np.diff([*keyframes, 25]).max() <= KEYFRAME_INTERVAL


def test_the_stored_luma_is_limited_range_bt601_as_tagged(clip):
    with av.open(str(clip.path)) as container:
        frame = next(container.decode(video=0))
    assert (frame.colorspace, frame.color_range) == (6, 1)  # FFmpeg's numbers for SMPTE 170M and limited range.
    assert frame.to_ndarray()[8, 8] == pytest.approx(
        16 + 219 * np.dot((0.299, 0.587, 0.114), (220, 30, 30)) / 255, abs=2
    )


def test_the_same_frames_give_the_same_bytes_from_any_buffer(tmp_path):
    images = np.random.default_rng(0).integers(256, size=(30, 48, 64, 3), dtype=np.uint8)

    def through_one_buffer():
        buffer = np.empty_like(images[0])
        for image in images:
            buffer[:] = image
            yield buffer

    sources = [images, through_one_buffer(), images[:, ::-1].copy()[:, ::-1]]
    assert len({encode(tmp_path / f"{n}.mp4", source).path.read_bytes() for n, source in enumerate(sources)}) == 1


def test_the_histogram_counts_each_channel(clip, card):
    pixels = np.array([card(n) for n in range(25)]).reshape(-1, 3)
    assert np.array_equal(clip.histogram, [np.bincount(channel, minlength=256) for channel in pixels.T])


def test_a_refused_video_leaves_no_file(tmp_path, card):
    with pytest.raises(InputError, match="must be even"):
        VideoEncoder(tmp_path / "a.mp4", width=63, height=48, fps=20)
    with pytest.raises(InputError, match="must be uint8"):
        encode(tmp_path / "a.mp4", [card(0), card(1) / 255])
    with pytest.raises(InputError, match="no frames"):
        encode(tmp_path / "a.mp4", [])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("keep", [0, 100, -200])
def test_a_cut_file_is_named_as_such(clip, keep):
    clip.path.write_bytes(clip.path.read_bytes()[:keep])
    with pytest.raises(InputError, match="clip.mp4 is (truncated|damaged)"):
        list(read_frames(clip.path))

import gc
import random
import weakref
from fractions import Fraction
from itertools import pairwise

import av
import numpy as np
import pytest

from knightcore.encode.clip import Clip, Quality
from knightcore.encode.codecs import CODECS
from knightcore.encode.video import Keyframes, VideoEncoder
from knightcore.encode.yuv import YuvCanvas, planes
from knightcore.frames import Patch, Size

# 100% colour bars in 8-bit Y'CbCr, by the equations of ITU-R BT.709.
BARS = {
    (255, 255, 255): (235, 128, 128),
    (255, 255, 0): (219, 16, 138),
    (0, 255, 255): (188, 154, 16),
    (0, 255, 0): (173, 42, 26),
    (255, 0, 255): (78, 214, 230),
    (255, 0, 0): (63, 102, 240),
    (0, 0, 255): (32, 240, 118),
    (0, 0, 0): (16, 128, 128),
}


@pytest.mark.parametrize("name", CODECS)
def test_video_is_converted_and_tagged_as_srgb(reel, tmp_path, name):
    bars = np.array([[(*colour, 255) for colour in BARS]], np.uint8).repeat(32, 0).repeat(32, 1)
    with av.open(str(reel([bars], [3]).write(tmp_path, name))) as container:
        frame = next(container.decode(video=0))
    assert (frame.colorspace, frame.color_primaries, frame.color_trc, frame.color_range) == (1, 1, 13, 1)
    middles = [plane[len(plane) // 2, plane.shape[1] // 16 :: plane.shape[1] // 8] for plane in planes(frame)]
    eight_bit = np.transpose(middles) / 2 ** (frame.format.components[0].bits - 8)
    assert np.abs(eight_bit - list(BARS.values())).max() <= 1


def test_mp4_starts_fast_at_a_constant_rate(reel, tmp_path):
    path = reel.painted(holds={3: 100, 19: 82}).write(tmp_path, "mp4", fps=60)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(str(path)) as container:
        stream = container.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt, stream.average_rate) == (
            "h264",
            "yuv420p",
            60,
        )
        assert [frame.pts * stream.time_base * 60 for frame in container.decode(stream)] == list(range(200))


@pytest.mark.parametrize("name", CODECS)
def test_flat_colours_do_not_shift(reel, tmp_path, name):
    film = reel.painted(holds={19: 60})
    decoded = reel.read(film.write(tmp_path, name))[-1][0].astype(int)
    for row, column in ((16, 16), (48, 16), (80, 16), (88, 152)):
        assert np.abs(decoded[row, column] - film.pictures[-1][row, column]).max() <= 2


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuva420p", "yuva444p10le"])
@pytest.mark.parametrize("size", [Size(96, 64), Size(75, 41)])
def test_boxes_convert_as_the_whole_picture_does(pixel_format, size):
    random_numbers = np.random.default_rng(1)
    picture = np.zeros((size.height, size.width, 4), np.uint8)
    by_boxes = YuvCanvas(size, pixel_format)
    by_boxes.paint(Patch(0, 0, picture.copy()))
    for _ in range(150):
        left, top, width, height = (2 * random_numbers.integers((0, 0, 1, 1), (38, 21, 30, 20))).tolist()
        box = picture[top : top + height, left : left + width]
        box[:] = random_numbers.integers(0, 256, box.shape)
        box[random_numbers.random(box.shape[:2]) < 0.3] = 0
        by_boxes.paint(Patch(left, top, box.copy()))
        whole = YuvCanvas(size, pixel_format)
        whole.paint(Patch(0, 0, picture))
        assert all(map(np.array_equal, planes(by_boxes.frame), planes(whole.frame)))


def decoded_planes(path):
    """Decoded strictly, so that a gap in the frame counter is an error and is not concealed."""
    with av.open(str(path)) as container:
        container.streams.video[0].codec_context.options = {"err_detect": "explode+compliant+bitstream"}
        return [np.hstack([plane.ravel() for plane in planes(f)]) for f in container.decode(video=0)]


@pytest.mark.parametrize("name", ["mp4", "mov"])
@pytest.mark.parametrize("seed", range(3))
def test_holds_only_repeat_pictures(reel, tmp_path, monkeypatch, name, seed):
    """Against the same film with no holds, whose packets are all the codec's own."""
    monkeypatch.setattr("knightcore.encode.video.MIN_KEYFRAME_SECONDS", 1_000)
    monkeypatch.setattr("knightcore.encode.video.MIN_KEYFRAME_SECONDS_AT_A_SHORT_REST", 1_000)
    monkeypatch.setattr("knightcore.encode.video.MAX_KEYFRAME_SECONDS", 1_000)
    film, quality = reel.painted(steps=60 if name == "mp4" else 10), Quality(coarseness=9 * seed)
    plain = decoded_planes(film.write(tmp_path, name, name="plain", quality=quality))
    film.counts = random.Random(seed).choices([1, 1, 2, 3, 7, 15, 16, 17, 33, 70], k=len(plain))
    held = decoded_planes(film.write(tmp_path, name, quality=quality))
    assert np.array_equal(held, np.repeat(plain, film.counts, axis=0))


def keyframe_numbers(path):
    with av.open(str(path)) as container:
        return [number for number, packet in enumerate(container.demux()) if packet.is_keyframe]


def test_keyframes_go_where_the_picture_rests(reel, tmp_path):
    film = reel.painted(steps=80, holds={5: 13, 60: 13, 65: 13})
    assert keyframe_numbers(film.write(tmp_path, "mp4")) == [0, 89]  # the other rests are too near one


@pytest.mark.parametrize("coarseness", [0, 14])
def test_a_held_result_has_no_ghost_of_what_went_before(reel, tmp_path, coarseness):
    film, quality = reel.painted(steps=30, holds={29: 50}), Quality(coarseness=coarseness)
    film.pictures.reverse()
    alone = reel(film.pictures[-1:], [1]).write(tmp_path, "mp4", name="alone", quality=quality)
    assert np.array_equal(
        decoded_planes(film.write(tmp_path, "mp4", quality=quality))[-1:], decoded_planes(alone)
    )


@pytest.mark.parametrize("name", ["mp4", "webm"])
def test_a_film_that_never_rests_can_be_sought(reel, tmp_path, name):
    assert keyframe_numbers(reel.painted(steps=70).write(tmp_path, name, fps=3)) == [0, 30, 60]


@pytest.mark.parametrize("name", ["mp4", "webm"])
def test_a_long_hold_can_be_sought(reel, tmp_path, name):
    path = reel.painted(steps=1, holds={0: 800}).write(tmp_path, name, fps=30)
    assert keyframe_numbers(path) == [0, 300, 600]


def headers_of(path):
    """Which frames are keyframes, and the words of each field that FFmpeg's parser lists."""
    gc.collect()  # PyAV deadlocks if an old encoder is collected, and logs, inside its log handler
    with av.open(str(path)) as container, av.logging.Capture() as log:
        av.logging.set_level(av.logging.INFO)
        try:
            tracer = av.BitStreamFilterContext("trace_headers", container.streams.video[0])
            keyframes = [
                out.is_keyframe
                for packet in container.demux()
                if packet.size
                for out in tracer.filter(packet)
            ]
        finally:
            av.logging.set_level(None)
    return keyframes, [line.split() for _, _, line in log]


def test_the_frame_counter_of_h264_has_no_gaps(reel, tmp_path):
    """FFmpeg forgives gaps, and other players may not."""
    film = reel.painted(steps=40, holds={step: 7 + 3 * step for step in range(40)})
    keyframes, fields = headers_of(film.write(tmp_path, "mp4"))
    counters = [int(words[-1]) for words in fields if words[1:2] == ["frame_num"]]
    assert {words[-1] for words in fields if words[1:2] == ["pic_order_cnt_type"]} == {"2"}
    assert len(counters) == len(keyframes) == sum(film.counts)
    assert sum(keyframes) > 1
    for before, counter, is_keyframe in zip(counters, counters[1:], keyframes[1:], strict=False):
        assert counter == (0 if is_keyframe else (before + 1) % 16)


def test_an_encoder_is_freed_as_soon_as_it_is_closed(tmp_path):
    encoder = VideoEncoder(tmp_path / "film.mp4", Clip(Size(64, 64), Fraction(60), False), "mp4")
    encoder.close()
    held, encoder = weakref.ref(encoder), None
    assert held() is None


def keyframes_of(changed_shares):
    keyframes = Keyframes(Clip(Size(64, 64), 60, False))
    return [start for start, share in enumerate(changed_shares) if keyframes.takes(start, 1, share)]


def test_the_calm_after_a_camera_move_is_a_keyframe_but_not_that_after_a_cut():
    assert keyframes_of([0.01] * 50 + [0.5] * 40 + [0.01] * 50) == [90]
    assert keyframes_of([0.01] * 50 + [0.5] + [0.01] * 50) == []


def rings(step):
    """Fine rings, which the camera nears step by step."""
    rows, columns = np.ogrid[-48:48, -80:80]
    levels = 128 + 100 * np.sin(np.hypot(rows, columns) * 1.5 - 2 * step)
    return np.dstack([levels, levels, levels, np.full(levels.shape, 255)]).astype(np.uint8)


@pytest.mark.parametrize(("moves", "keyframes"), [(3, [0, 31, 32]), (30, [0, 31, 59]), (90, [0, 31, 88])])
def test_a_sweep_is_coarser_for_a_second_at_most(reel, tmp_path, monkeypatch, moves, keyframes):
    film = reel([rings(step) for step in range(moves + 1)], [30] + [1] * moves)
    path = film.write(tmp_path, "mp4", fps=60)
    assert keyframe_numbers(path) == keyframes
    numbers = [words[-1] for words in headers_of(path)[1] if words[1:2] == ["idr_pic_id"]]
    assert all(a != b or y > x + 1 for (a, x), (b, y) in pairwise(zip(numbers, keyframes, strict=True)))
    decoded = zip(reel.read(path), film.every_frame, strict=True)
    assert min(reel.decibels(picture, painted) for (picture, _), painted in decoded) > 30
    monkeypatch.setattr("knightcore.encode.video.MIN_SWEEP_FPS", 1_000)
    fine = film.write(tmp_path, "mp4", fps=60, name="fine")
    assert moves == 3 or path.stat().st_size < 0.8 * fine.stat().st_size
    after = reel(film.every_frame[keyframes[-1] :], [1] * (30 + moves - keyframes[-1]))
    alone = after.write(tmp_path, "mp4", fps=60, name="alone")
    assert np.array_equal(decoded_planes(path)[keyframes[-1] :], decoded_planes(alone))

"""Any scene gives the frames that Manim's own renderer gives, and then its final state."""

import io
import random
import re
import sys
import threading
import time
import wave
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from knightcore.engine import painter_threads
from knightcore.engine.frame_painter import Repaint
from knightcore.engine.loader import load_scene, own_output
from knightcore.engine.player import Player
from knightcore.engine.render_spec import RenderSpec, record
from knightcore.errors import InputError
from knightcore.frames import Size

FILE = Path(__file__).with_name("ordinary_scenes.py")
NAMES = re.findall(r"^class ([A-Z]\w+)", FILE.read_text(), re.MULTILINE)
SIZE, FPS = Size(192, 108), 10
RASTERS = ["Images", "Clouds", "Streams", "Panning", "Zooming"]


def spec_of(name, size=SIZE, fps=FPS, **options):
    return RenderSpec(load_scene(FILE, name), size, fps, **options)


@pytest.mark.parametrize("name", NAMES)
def test_frames_and_seeks_are_manims_own(name, frames_of, manims_frames, assert_alike):
    played, final_state = manims_frames(FILE, name, SIZE, FPS)
    expected, spec = [*played, final_state], spec_of(name)
    assert_alike(frames_of(spec), expected)
    last = len(played)
    wanted = [last, *sorted(random.Random(1).choices(range(last + 1), k=6)), last // 3, 0, last]
    with Player(spec) as player:
        assert player.frame_count == len(expected)
        assert_alike([player.pixels(frame).copy() for frame in wanted], [expected[frame] for frame in wanted])


@pytest.mark.parametrize("name", ["Transforms", "Layers", "Solids", *RASTERS])
@pytest.mark.parametrize("transparent", [False, True])
def test_a_full_repaint_is_the_same(name, transparent, frames_of, assert_alike):
    spec = spec_of(name, Size(161, 91), 5, transparent=transparent)
    assert_alike(frames_of(spec), frames_of(replace(spec, full_repaint=True)))


def test_a_thread_may_still_paint_when_the_scene_is_over(scene_from, frames_of, assert_alike, monkeypatch):
    scene = scene_from("self.play(FadeIn(ImageMobject(np.uint8([[90, 200]])).scale(99)), run_time=0.3)")
    spec = RenderSpec(scene, SIZE, FPS)
    expected, painted = frames_of(replace(spec, full_repaint=True)), Repaint.painted
    monkeypatch.setattr(painter_threads, "usable_cpus", lambda: 4)
    monkeypatch.setattr(Repaint, "painted", lambda *given: time.sleep(0.1) or painted(*given))
    assert_alike(frames_of(spec), expected)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("size", "fps"), [(Size(854, 480), 15), (Size(271, 481), Fraction(30000, 1001))])
def test_other_shapes_and_rates(name, size, fps, frames_of, manims_frames, assert_alike):
    played, final_state = manims_frames(FILE, name, size, float(fps))
    spec = spec_of(name, size, fps)
    assert_alike(frames_of(spec), [*played, final_state])
    with Player(spec) as player:
        assert_alike([player.pixels(frame).copy() for frame in range(len(played))[::5]], played[::5])


@pytest.mark.parametrize(
    "top",
    [
        "config.background_color = WHITE",
        "config.frame_height = 4",
        "config['frame_width'] = 6",
        "config.frame_width /= 2; config.frame_height = config.frame_width / config.aspect_ratio",
        "config.seed = 7",
    ],
)
def test_settings_at_the_top_of_the_file(top, scene_from, frames_of, manims_frames, assert_alike):
    construct = "self.play(Circle(np.random.random()).animate.to_corner(UR), run_time=0.4)"
    untouched = frames_of(RenderSpec(scene_from(construct), SIZE, FPS))
    spec = RenderSpec(scene_from(construct, top), SIZE, FPS)
    played, final_state = manims_frames("scene.py", "It", SIZE, FPS)
    assert (final_state != untouched[-1]).any()
    for _ in range(2):
        assert_alike(frames_of(spec), [*played, final_state])
    assert_alike(frames_of(RenderSpec(scene_from(construct), SIZE, FPS)), untouched)


def test_a_files_own_size_is_told_but_the_spec_decides(scene_from, frames_of):
    assert own_output(scene_from("self.wait()")) == {}
    top = "config.frame_size = 1080, 1920; config.frame_rate = 24; config.format = 'gif'"
    scene = scene_from("self.wait()", top)
    assert own_output(scene) == {"pixel_width": 1080, "pixel_height": 1920, "frame_rate": 24, "format": "gif"}
    assert np.shape(frames_of(RenderSpec(scene, SIZE, FPS))) == (FPS + 1, 108, 192, 4)


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("config.renderer = 'opengl'", "scene.py asks for Manim's OpenGL renderer"),
        (
            "class Scene(Scene):\n def __init__(self): super().__init__(None, lambda: Camera(frame_rate=24))",
            "--size 192x108 --fps 24",
        ),
        (
            "class R(CairoRenderer): ...\nclass Scene(Scene):\n def __init__(self): super().__init__(R())",
            "a renderer of its own",
        ),
    ],
)
def test_what_cannot_be_rendered_rightly_is_refused(top, message):
    Path("scene.py").write_text(f"from manim import *\n{top}\nclass It(Scene): ...")
    with pytest.raises(InputError, match=message):
        record(RenderSpec(load_scene(Path("scene.py"), "It"), SIZE, FPS), print)


def test_sections_are_chapters():
    with Player(spec_of("Sections")) as player:
        assert player.chapters == (("Sections", 0, 4), ("seen", 4, 7))


def test_sound_and_subtitles_are_kept_in_time(scene_from):
    with wave.open("beep.wav", "wb") as beep:
        beep.setparams((1, 2, 16000, 0, "NONE", ""))
        beep.writeframes(np.full(4000, 9000, np.int16).tobytes())
    scene = scene_from("self.wait(0.5); self.add_sound('beep'); self.play(Create(Dot()), subcaption='Héllo')")
    recording = record(RenderSpec(scene, SIZE, FPS), lambda _: None)
    assert recording.subtitles.split() == ["1", "00:00:00,500", "-->", "00:00:01,500", "Héllo"]
    with wave.open(io.BytesIO(recording.sound)) as sound:
        loud = np.flatnonzero(np.frombuffer(sound.readframes(10**6), np.int16)) / sound.getframerate()
    assert loud[[0, -1]] == pytest.approx([0.5, 0.75], abs=0.002)


def test_a_small_change_is_a_small_patch_and_a_hold_is_none(scene_from):
    construct = """
        dot = Dot()
        self.add(NumberPlane(), ImageMobject(np.uint8([[0, 99]])).scale(99), dot)
        for _ in range(3):
            self.play(dot.animate.shift(RIGHT), run_time=0.5)
        self.wait(60)
    """
    frames = []
    record(RenderSpec(scene_from(construct), SIZE, FPS), frames.append)
    assert max(patch.pixels[..., 0].size for frame in frames[1:] for patch in frame.patches) < 200
    assert [(frame.count, frame.patches) for frame in frames[-1:]] == [(1, ())]
    assert frames[-2].count == 600


@pytest.mark.parametrize(
    "animation", ["Create(Circle())", "Write(Text('o'))", "LaggedStart(Dot().animate(path_arc=1).shift(UP))"]
)
def test_a_seek_jumps_over_a_pure_play_and_back(animation, scene_from):
    calls = []
    spec = RenderSpec(scene_from(f"self.play({animation}, run_time=100)"), SIZE, FPS)
    sys.setprofile(note := lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    threading.setprofile(note)
    try:
        with Player(spec) as player:
            player.pixels(900)
            player.pixels(500)
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    assert 0 < calls.count("interpolate_submobject") < 20


def test_expected_frames_take_one_run_and_reading_ahead_one_more(scene_from, frames_of, assert_alike, capsys):
    construct = """
        print("run")
        self.play(Create(square := Square()))
        self.wait()
        self.add(square.add_updater(lambda it, dt: it.rotate(dt))).wait()
    """
    spec = RenderSpec(scene_from(construct), SIZE, FPS)
    frames = frames_of(spec)
    capsys.readouterr()
    with Player(spec, expected=[4, 25, 99]) as player:
        assert_alike(
            [player.pixels(frame).copy() for frame in (25, 4, -1)], [frames[25], frames[4], frames[-1]]
        )
        assert capsys.readouterr().out == "run\n"
        while player.read_ahead():
            pass
        assert_alike([player.pixels(frame).copy() for frame in range(len(frames))[::-1]], frames[::-1])
        assert capsys.readouterr().out == "run\n"


def test_a_player_leaves_no_thread_and_survives_an_error(scene_from):
    construct = "self.wait(); assert not Path('broken').exists(); self.wait()"
    with Player(RenderSpec(scene_from(construct, "from pathlib import Path"), SIZE, FPS)) as player:
        Path("broken").touch()
        with pytest.raises(AssertionError):
            player.pixels(15)
        assert player.pixels(3).shape == (108, 192, 4)
        with pytest.raises(IndexError):
            player.pixels(21)
    assert not [thread for thread in threading.enumerate() if thread.name == "scene"]

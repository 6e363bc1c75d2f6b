"""Patches always add up to the picture that painting from scratch gives."""

import random

import numpy as np
import pytest

from knightcore.engine import painter_threads
from knightcore.engine.frame_painter import Snapshot
from knightcore.engine.painter_threads import painting_in_order
from knightcore.frames import Size
from knightcore.stage.colour import Colour
from knightcore.stage.draw import box, disc, line
from knightcore.stage.rect import Rect

SIZE = Size(301, 203)


def any_shape(dice, reach):
    x, y = dice.uniform(-20, 320), dice.uniform(-20, 220)
    colour = Colour(dice.random(), dice.random(), dice.random(), dice.choice([0.4, 1]))
    points = [(x + dice.uniform(-reach, reach), y + dice.uniform(-reach, reach)) for _ in range(3)]
    shapes = [
        line(points, colour, dice.uniform(0.3, reach / 3)),
        disc((x, y), reach / 2, colour),
        box(Rect.around((x, y), reach, reach), colour),
    ]
    return dice.choice(shapes)


def edited(marks, dice):
    at = dice.choice([dice.randint(0, len(marks)), len(marks), len(marks)])
    before, after = marks[:at], marks[at:]
    return dice.choice(
        [
            lambda: marks,
            lambda: [*before, any_shape(dice, 60), *after],
            lambda: [*before[:-1], any_shape(dice, 20), *after],
            lambda: [*before[:-1], *after, *before[-1:]],
            lambda: [*marks, *before[-1:]],
            lambda: [*before[:-30], *after],
            lambda: [*marks, *(any_shape(dice, 2) for _ in range(dice.choice([3, 3, 90])))],
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cpus", [1, 2, 16])
def test_any_edits_give_the_pixels_of_a_full_repaint(seed, cpus, monkeypatch):
    monkeypatch.setattr(painter_threads, "usable_cpus", lambda: cpus)
    monkeypatch.setattr(painter_threads, "_MANY_MARKS", 3)
    dice, frames = random.Random(seed), []
    snapshots = [Snapshot(np.full((SIZE.height, SIZE.width, 4), 255 * (seed % 2), np.uint8), [], 20)]
    for _ in range(120):
        snapshots.append(snapshots[-1]._replace(marks=edited(snapshots[-1].marks, dice)))
    with painting_in_order(SIZE, frames.append) as paint:
        for snapshot in snapshots:
            paint(snapshot, 1)
    canvas = np.empty_like(snapshots[0].ground)
    for frame, snapshot in zip(frames, snapshots, strict=True):
        covered = np.zeros(canvas.shape[:2], int)
        for patch in frame.patches:
            canvas[patch.region] = patch.pixels
            covered[patch.region] += 1
        assert covered.max() <= 1
        assert (canvas == snapshot.painted()).all()

"""Painting on the other CPUs, while the scene goes on to its next frames.

A thread that made Cairo's calls one by one would wait for the GIL after each. So the scene's thread records
them, which is quick, and another replays them in a single call.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import cairo
import numpy as np

from knightcore.cpus import usable_cpus
from knightcore.engine.frame_painter import Canvas, FramePainter, Repaint, Snapshot, surface_of
from knightcore.frames import Frame, Patch, Pixels, Size
from knightcore.stage.geometry import Context

_MOST_THREADS = 3  # more would wait for the scene or the encoder
_MANY_MARKS = 32
_CLEARED_PIXELS_PER_MARK = 64_000  # a replay clears the whole picture, and this many take as long as a mark


class RecordedCalls:
    """What is painted through `context`, over the `ground` patches of an otherwise clear picture."""

    def __init__(self, size: Size, ground: Sequence[Patch] = ()) -> None:
        self._size = size
        self._calls = cairo.RecordingSurface(cairo.CONTENT_COLOR_ALPHA, cairo.Rectangle(0, 0, *size))
        self.context: Context = cairo.Context(self._calls)
        # Cairo rounds the first stroke another way on a picture that it knows to be clear.
        ground = ground or [Patch(0, 0, np.zeros((2, 2, 4), np.uint8))]
        self._ground = {patch: surface_of(patch.pixels) for patch in ground}  # or Cairo would copy them
        for patch, surface in self._ground.items():
            self.context.set_source_surface(surface, patch.left, patch.top)
            self.context.paint()

    def replayed(self) -> Pixels:
        """The pixels that the calls would have painted. It can be asked once, from any thread."""
        pixels = np.empty((self._size.height, self._size.width, 4), np.uint8)
        context = cairo.Context(surface_of(pixels))
        context.set_operator(cairo.OPERATOR_SOURCE)
        context.set_source_surface(self._calls)
        context.paint()
        self._calls.finish()
        return pixels


@contextmanager
def painting_in_order(
    size: Size, write: Callable[[Frame], None]
) -> Iterator[Callable[[Snapshot, int], None]]:
    """Gives a function that takes each snapshot and its count of frames."""
    painter, thread_count = FramePainter(size), min(_MOST_THREADS, usable_cpus() - 1)
    waiting: deque[tuple[Future[tuple[Patch, ...]], int]] = deque()

    def write_all_but(most_waiting: int) -> None:
        while len(waiting) > most_waiting or (waiting and waiting[0][0].done()):
            patches, count = waiting.popleft()
            write(Frame(patches.result(), count))

    def paint(snapshot: Snapshot, count: int) -> None:
        repaint = painter.repaint_for(snapshot)
        if thread_count and (job := _job_for_a_thread(repaint, size)):
            patches = threads.submit(job)
        else:
            patches = Future()
            patches.set_result(repaint.painted(painter.scratch))
        waiting.append((patches, count))
        write_all_but(thread_count + 1)

    with ThreadPoolExecutor(max(1, thread_count), "painter") as threads:
        yield paint
        write_all_but(0)


def _job_for_a_thread(repaint: Repaint, size: Size) -> Callable[[], tuple[Patch, ...]] | None:
    """A few long calls that paint it. None if it is done sooner than handed over, or takes many calls."""
    patches, marks, unit_pixels = repaint
    if not all(mark.is_recordable for mark in marks):
        return (lambda: repaint.painted(Canvas.blank(size))) if len(marks) < _MANY_MARKS else None
    if len(marks) < max(_MANY_MARKS, size.width * size.height / _CLEARED_PIXELS_PER_MARK):
        return None
    calls = RecordedCalls(size, patches)
    for mark in marks:
        mark.paint(calls.context, unit_pixels)

    def replay() -> tuple[Patch, ...]:
        pixels = calls.replayed()
        return tuple(replace(patch, pixels=np.ascontiguousarray(pixels[patch.region])) for patch in patches)

    return replay

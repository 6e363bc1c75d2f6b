"""MP4, WebM and MOV: one stream at a constant frame rate."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.codec.context import Flags
from av.container import OutputContainer
from av.video.frame import PictureType
from numpy.typing import NDArray

from knightcore.encode.clip import Clip
from knightcore.encode.codecs import CODECS, H264Holds, Holds, Packet, stored_again
from knightcore.encode.stills import blank
from knightcore.encode.yuv import YuvCanvas, planes
from knightcore.frames import Frame, Patch

REST_SECONDS = 0.5
LONG_REST_SECONDS = 1.5
MIN_KEYFRAME_SECONDS = 2.5
MIN_KEYFRAME_SECONDS_AT_A_SHORT_REST = 4
MAX_KEYFRAME_SECONDS = 10
COMMOTION_SHARE = 0.25
COMMOTION_SECONDS = 0.25

SWEEP_COARSENESS = 9
MIN_SWEEP_FPS = 48
MAX_SWEEP_SECONDS = 1
SWEEP_START_FLICKER, SWEEP_END_FLICKER = 0.025, 0.015
SWEEP_GRACE_FRAMES = 2  # a rest may follow, whose keyframe then ends the sweep as well
SHARP_CHANGE_LEVELS = 32


class Keyframes:
    """Places keyframes where the eye rests: on a picture that stays, and just after a camera move.

    A keyframe is finer than other frames, and clears the faint ghosts that they left.
    """

    def __init__(self, clip: Clip) -> None:
        self._fps = clip.fps
        self._is_on_a_budget = bool(clip.quality.coarseness)
        self._latest = 0
        self._commotion_frames = 0

    def takes(self, start: int, frames: int, changed_share: float) -> bool:
        """Whether the next picture is one. It comes at frame `start` and stays for `frames`."""
        fps, is_calm = self._fps, changed_share < COMMOTION_SHARE
        was_stirred = self._commotion_frames >= max(3, COMMOTION_SECONDS * fps)  # one or two are a cut
        has_settled = is_calm and was_stirred and not self._is_on_a_budget
        self._commotion_frames = 0 if is_calm else self._commotion_frames + 1
        is_long = frames >= LONG_REST_SECONDS * fps
        is_rest = is_long or (frames >= REST_SECONDS * fps and not self._is_on_a_budget)
        min_seconds = MIN_KEYFRAME_SECONDS if is_long else MIN_KEYFRAME_SECONDS_AT_A_SHORT_REST
        is_due = is_rest and start + frames - self._latest >= min_seconds * fps
        if has_settled or is_due or start - self._latest >= MAX_KEYFRAME_SECONDS * fps:
            self.note(start)
            return True
        return False

    def note(self, start: int) -> None:
        """There is a keyframe at that frame."""
        self._latest, self._commotion_frames = start, 0


class Sweeps:
    """Finds where the camera sweeps over dense, fine lines, which takes many bytes and hides flaws.

    A camera move has one sweep at most, in its first second, since the eye follows a long move's detail.
    """

    def __init__(self, clip: Clip) -> None:
        self.is_on = False
        self.is_last = False
        """Whether the next picture ends the video, and so stays on screen."""
        self._quiet_frames = 0
        self._frames_left = self._max_frames = MAX_SWEEP_SECONDS * clip.fps - SWEEP_GRACE_FRAMES
        self._rows: NDArray[np.int16] | None = None

    def see(self, picture: av.VideoFrame, frames: int, changed_share: float, may_start: bool) -> None:
        """Decide for the next picture, which stays for `frames`."""
        is_moving = changed_share >= COMMOTION_SHARE and frames == 1
        if not is_moving:
            self._rows, self._frames_left = None, self._max_frames
        self._frames_left -= 1
        flicker = self._flicker(picture) if is_moving and self._frames_left > 0 else 0
        self._quiet_frames = self._quiet_frames + 1 if flicker < SWEEP_END_FLICKER else 0
        if not self.is_on:
            self.is_on = may_start and not self.is_last and flicker > SWEEP_START_FLICKER
        elif frames > 1 or self.is_last or self._quiet_frames > SWEEP_GRACE_FRAMES:
            self.is_on, self._frames_left = False, Fraction(0)

    def _flicker(self, picture: av.VideoFrame) -> float:
        """The share of pixels where a run of sharply changed ones starts or ends. A fade has none."""
        before, self._rows = self._rows, planes(picture)[0][::16].astype(np.int16)
        return 0 if before is None else float(np.diff(abs(self._rows - before) > SHARP_CHANGE_LEVELS).mean())


def open_container(path: Path, format_name: str) -> OutputContainer:
    options = CODECS[format_name].container_options | {"fflags": "+bitexact"}
    return av.open(str(path), "w", format=format_name, container_options=options)


def set_chapters(container: OutputContainer, chapters: Sequence[tuple[str, int, int]], fps: Fraction) -> None:
    """From the name, first frame and frame count of each. FFmpeg takes them until the file is closed."""
    container.set_chapters(
        [
            {
                "id": place,
                "start": first,
                "end": first + count,
                "time_base": 1 / fps,
                "metadata": {"title": name},
            }
            for place, (name, first, count) in enumerate(chapters, 1)
        ]
    )


class VideoEncoder:
    """Encodes each picture when the next one comes, and so knows for how long it stays."""

    def __init__(self, path: Path, clip: Clip, format_name: str) -> None:
        self._clip = clip
        self._codec = CODECS[format_name]
        self._pixels = self._codec.clear_pixels if clip.transparent else self._codec.opaque_pixels
        self._holds = self._holds_for(format_name)
        self._container = open_container(path, format_name)
        self._stream = cast(av.VideoStream, self._container.add_stream(self._codec.name, clip.stored_fps))
        self._context = self._set_up(self._stream.codec_context, clip.quality.coarseness)
        has_sweeps = format_name == "mp4" and clip.stored_fps >= MIN_SWEEP_FPS
        self._sweeps = Sweeps(clip) if has_sweeps and clip.quality.coarseness < SWEEP_COARSENESS else None
        self._canvas = YuvCanvas(clip.size, self._pixels)
        self._frames_taken = 0
        self._frames_encoded = 0
        self._frames_stored = 0
        self._keyframes = Keyframes(clip)
        self._changed_share = 0.0
        self._was_keyframe = False
        self._stays: deque[int] = deque()  # in stored frames, for each picture inside the codec

    def add(self, frame: Frame) -> None:
        if frame.patches:
            self._encode_canvas()
            for patch in frame.patches:
                self._canvas.paint(patch)
            changed_pixels = sum(patch.pixels.size // 4 for patch in frame.patches)
            self._changed_share = changed_pixels / math.prod(self._clip.size)
        self._frames_taken += frame.count
        waiting_frames = self._frames_taken - self._frames_encoded
        if not self._holds or waiting_frames >= MAX_KEYFRAME_SECONDS * self._clip.fps:
            self._encode_canvas()

    def add_chapters(self, chapters: Sequence[tuple[str, int, int]]) -> None:
        set_chapters(self._container, chapters, self._clip.fps)

    def finish(self) -> None:
        if self._sweeps:
            self._sweeps.is_last = True
        self._encode_canvas()
        self._store(self._context.encode(None))
        self._container.close()

    def close(self) -> None:
        self._holds = None  # it refers back to us, and that cycle would keep the codec's buffers
        with suppress(av.FFmpegError):
            self._container.close()

    def _set_up(self, context: av.VideoCodecContext, coarseness: int) -> av.VideoCodecContext:
        context.width, context.height = self._clip.size
        context.pix_fmt = self._pixels
        context.framerate = self._clip.stored_fps
        context.time_base = 1 / self._clip.fps
        context.options = dict(self._codec.options(coarseness))
        return context

    def _new_context(self, coarseness: int) -> av.VideoCodecContext:
        context = cast(av.VideoCodecContext, av.CodecContext.create(self._codec.name, "w"))
        context.flags |= Flags.global_header
        return self._set_up(context, coarseness)

    def _holds_for(self, format_name: str) -> Holds | None:
        if format_name == "mp4":
            return H264Holds(self._no_change)
        return stored_again if format_name == "mov" else None

    def _no_change(self) -> Packet:
        """What the codec makes of a black picture that follows itself."""
        context = self._new_context(self._clip.quality.coarseness)
        context.options = context.options | {"threads": "1"}
        black = YuvCanvas(self._clip.size, self._pixels)
        black.paint(Patch(0, 0, blank(self._clip.size)))
        packets = []
        for number in range(2):
            black.frame.pts = number
            packets += context.encode(black.frame)
        return (packets + context.encode(None))[-1]

    def _encode_canvas(self) -> None:
        """Fill the time from the last picture until now."""
        starts = range(self._frames_encoded, self._frames_taken, self._clip.quality.stride)
        for start in starts[:1] if self._holds else starts:
            frames = self._frames_taken - start if self._holds else 0
            is_keyframe = self._follow_sweeps(start, frames)
            if not (is_keyframe or (self._sweeps and self._sweeps.is_on)):
                is_keyframe = self._keyframes.takes(start, frames, self._changed_share)
            self._encode(start, is_keyframe, len(starts) if self._holds else 1)
            self._changed_share = 0
        self._frames_encoded += len(starts) * starts.step

    def _follow_sweeps(self, start: int, frames: int) -> bool:
        """Hand over to a new encoder where a sweep starts or ends, since x264 cannot change its quantiser.

        Each encoder numbers its keyframes 0, 1, 0..., and H.264 forbids two in a row with one number. So a
        sweep does not start after a keyframe, and its own is number 1, in case it ends at once.
        """
        if not (sweeps := self._sweeps):
            return False
        was_on = sweeps.is_on
        sweeps.see(self._canvas.frame, frames, self._changed_share, may_start=not self._was_keyframe)
        if sweeps.is_on == was_on:
            return False
        self._store(self._context.encode(None))
        self._context = self._new_context(SWEEP_COARSENESS if sweeps.is_on else self._clip.quality.coarseness)
        if sweeps.is_on:
            self._encode(start - 1, is_keyframe=True, stored_frames=0)
        else:
            self._keyframes.note(start)
        return True

    def _encode(self, start: int, is_keyframe: bool, stored_frames: int) -> None:
        picture, self._was_keyframe = self._canvas.frame, is_keyframe
        picture.pts, picture.pict_type = start, PictureType.I if is_keyframe else PictureType.NONE
        self._stays.append(stored_frames)
        self._store(self._context.encode(picture))

    def _store(self, packets: Iterable[Packet]) -> None:
        for packet in packets:
            if frames := self._stays.popleft():
                for each in (self._holds or stored_again)(packet, frames):
                    self._mux(each)

    def _mux(self, packet: Packet) -> None:
        frames = min(self._clip.quality.stride, self._frames_taken - self._frames_stored)
        packet.stream = self._stream
        packet.time_base = 1 / self._clip.fps
        packet.pts = packet.dts = self._frames_stored
        packet.duration = frames
        self._frames_stored += frames
        self._container.mux_one(packet)

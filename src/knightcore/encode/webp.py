"""Animated WebP: lossless, and in each frame only the pixels that changed.

Pillow compresses each box. libwebp's own animation encoder keeps the film in memory, scans the whole
picture every frame, and as FFmpeg drives it loses the length of the last hold.
"""

import struct
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from knightcore.encode.changes import Change, Delays, Raster, Screen
from knightcore.encode.clip import Clip
from knightcore.encode.histogram import packed
from knightcore.encode.indexed import IndexedFilm
from knightcore.encode.stills import straight
from knightcore.frames import Frame, Pixels

OPAQUE = np.uint32(0xFF000000)
IS_ANIMATED, HAS_ALPHA = 0x02, 0x10
BLEND, REPLACE = 0, 2
CLEAR_BACKGROUND = FOR_EVER = 0
RIFF_HEADER_BYTES = 12
PLACE_BYTES = 12
CORNER_STEP = 2
METHOD, EFFORT = 1, 40  # more of either costs time, and saves under 2%


class WebpEncoder:
    """Writes as it goes, unless it has to wait for a palette."""

    def __init__(self, path: Path, clip: Clip) -> None:
        self._clip = clip
        self._frame_count = 0
        self._screen = Screen(clip.size, np.uint32)
        self._delays = Delays(clip, 1000, 0xFFFFFF, self._store)
        self._indexed = IndexedFilm(clip) if clip.quality.colours else None
        self._file = path.open("wb")
        self._has_alpha = False
        self._file.write(self._header(byte_count=0))

    def add(self, frame: Frame) -> None:
        if self._indexed:
            self._indexed.add(frame)
        elif frame.patches:
            boxes = ((patch.region, self._as_stored(patch.pixels)) for patch in frame.patches)
            if change := self._screen.change(self._frame_count, boxes, CORNER_STEP):
                self._show(change)
        self._frame_count += frame.count

    def finish(self) -> None:
        if self._indexed and self._clip.quality.colours:
            palette = self._indexed.palette(self._clip.quality.colours)
            colours = packed(np.pad(palette.entries, ((0, 0), (0, 1)))) | OPAQUE
            for change in self._indexed.changes(palette, CORNER_STEP):
                self._show(replace(change, picture=colours.take(change.picture)))
        self._delays.end(self._frame_count)
        byte_count = self._file.tell()
        self._file.seek(0)
        self._file.write(self._header(byte_count - 8))
        self._file.close()

    def close(self) -> None:
        self._file.raw.close()  # without flushing, which would fail again on a full disk
        if self._indexed:
            self._indexed.close()

    def _as_stored(self, pixels: Pixels) -> Raster:
        return packed(straight(pixels)) if self._clip.transparent else packed(pixels) | OPAQUE

    def _show(self, change: Change) -> None:
        """Only opaque pixels are blended in: what was there would show through others as a ghost."""
        height, width = change.picture.shape
        place = _triples(change.left // 2, change.top // 2, width - 1, height - 1)
        if change.is_new.all() or (change.is_new & (change.picture < OPAQUE)).any():
            method, stored = REPLACE, change.picture
        else:
            method, stored = BLEND, change.picture * change.is_new
        self._has_alpha = self._has_alpha or bool(stored.min() < OPAQUE)
        self._delays.show(place + bytes([method]) + _compressed(stored), change.start_frame)

    def _store(self, image: bytes, milliseconds: int) -> None:
        self._file.write(_chunk(b"ANMF", image[:PLACE_BYTES] + _triples(milliseconds) + image[PLACE_BYTES:]))

    def _header(self, byte_count: int) -> bytes:
        """The alpha flag is about the stored boxes, where unchanged pixels are clear in any film."""
        flags, (width, height) = IS_ANIMATED | (HAS_ALPHA if self._has_alpha else 0), self._clip.size
        canvas = _chunk(b"VP8X", struct.pack("<I", flags) + _triples(width - 1, height - 1))
        animation = _chunk(b"ANIM", struct.pack("<IH", CLEAR_BACKGROUND, self._clip.loops or FOR_EVER))
        return b"RIFF" + struct.pack("<I", byte_count) + b"WEBP" + canvas + animation


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + struct.pack("<I", len(data)) + data


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _compressed(picture: Raster) -> bytes:
    """The one chunk of a lossless still, padded to an even length."""
    file = BytesIO()
    pixels = np.ascontiguousarray(picture)[..., None].view(np.uint8)
    Image.fromarray(pixels).save(file, "webp", lossless=True, method=METHOD, quality=EFFORT)
    return file.getvalue()[RIFF_HEADER_BYTES:]

"""The codec of each video format, set up for flat graphics.

A picture that stays is stored again without being encoded again, which would cost nearly as much as a change.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, repeat
from typing import Any, TypeAlias

import av

from knightcore.cpus import usable_cpus

Options = dict[str, str]
Packet: TypeAlias = "av.Packet[Any]"

# The pixels are sRGB. Tagged with BT.709's transfer, Safari would show them at another gamma than a PNG.
COLOUR_TAGS = {
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
    "color_range": "tv",
}
THREADS = "4"  # not the machine's count, because the pixels depend on it


@dataclass(frozen=True)
class Codec:
    """`options` takes a coarseness."""

    name: str
    opaque_pixels: str
    clear_pixels: str
    options: Callable[[int], Options]
    container_options: Options
    sound: str


def _x264(coarseness: int) -> Options:
    # A fixed quantiser needs no look-ahead. H264Holds relies on CABAC, one reference frame and no B-frames.
    stream = "cabac=1:ref=1:bframes=0:weightp=0:keyint=infinite:scenecut=0:sync-lookahead=0:chromaloc=1"
    stream += ":stitchable=1"  # so that encoders with different quantisers can take turns
    # A wider search for motion takes half as long again, so it is kept for where bytes are dear.
    search = ("me=umh:merange=32:subme=2" if coarseness >= 8 else "me=hex:subme=1") + ":partitions=i4x4,p8x8"
    # Deblocking only softens lines until blocks begin to show.
    quantiser = f"qp={22 + coarseness}:ipratio=1.6:{'deblock=-1,-1' if coarseness else 'no-deblock=1'}"
    return COLOUR_TAGS | {
        "preset": "superfast",
        "x264-params": f"{stream}:{search}:{quantiser}",
        "threads": THREADS,
        "thread_type": "frame",
    }


def _vp9(coarseness: int) -> Options:
    return COLOUR_TAGS | {
        "crf": str(min(63, 20 + 2 * coarseness)),
        "deadline": "realtime",
        "cpu-used": "7",
        "tune-content": "screen",
        "lag-in-frames": "0",
        "static-thresh": "1",
        "g": "100000",  # video.py places the keyframes
        "row-mt": "1",
        "threads": THREADS,
    }


def _prores(coarseness: int) -> Options:
    # Searching for each slice's quantiser takes ten times as long. FFmpeg counts quantisers in 118ths.
    return COLOUR_TAGS | {
        "profile": "4444",
        "flags": "+qscale",
        "global_quality": str(118 * round(3 * 2 ** (coarseness / 6))),
        "threads": str(min(4, usable_cpus())),
        "thread_type": "frame",
    }


CODECS = {
    "mp4": Codec("libx264", "yuv420p", "", _x264, {"movflags": "+faststart"}, "aac"),
    "webm": Codec("libvpx-vp9", "yuv420p", "yuva420p", _vp9, {}, "libopus"),
    "mov": Codec("prores_ks", "yuv444p10le", "yuva444p10le", _prores, {}, "pcm_s16le"),
}

# A start code; the header of a reference slice; seven bits that say "from macroblock 0, all slices are P,
# parameter set 0"; and then the four bits of the counter, frame_num.
P_SLICE_HEAD = 0x00000001_41 << 16 | 0b1_00110_1 << 9
HEAD_BYTES = 7
COUNTER_SHIFT = 5
COUNTER_MASK = 0b1111 << COUNTER_SHIFT

Holds = Callable[[Packet, int], Iterable[Packet]]
"""Given each of a codec's packets in turn, and for how many frames it stays, the packets to store."""


def stored_again(packet: Packet, frames: int) -> Iterable[Packet]:
    """For a codec whose every packet is a whole picture."""
    return repeat(packet, frames)


class H264Holds:
    """A frame that says "no change" can follow any other, and leaves the decoder with the same picture.

    Frames carry a counter, which has to count the repeats too. Nothing else in them depends on their
    place, given one slice a frame, one reference frame and no B-frames.
    """

    def __init__(self, no_change: Callable[[], Packet]) -> None:
        # It takes an encoder of its own, for which the scene need not wait.
        self._no_change = cache(no_change)
        self._numbers = count(1)

    def __call__(self, packet: Packet, frames: int) -> Iterator[Packet]:
        if packet.is_keyframe:
            self._numbers = count(1)
        yield packet if packet.is_keyframe else _numbered(packet, next(self._numbers))
        for _ in range(frames - 1):
            yield _numbered(self._no_change(), next(self._numbers))


def _numbered(packet: Packet, number: int) -> Packet:
    """With CABAC a set bit follows the counter in its byte, so no new run of zeros needs escaping."""
    data = bytes(packet)
    head = int.from_bytes(data[:HEAD_BYTES]) & ~COUNTER_MASK
    if head >> COUNTER_SHIFT != P_SLICE_HEAD >> COUNTER_SHIFT:
        raise RuntimeError("this build of x264 starts its frames in another way")
    head |= number << COUNTER_SHIFT & COUNTER_MASK
    return av.Packet(head.to_bytes(HEAD_BYTES) + data[HEAD_BYTES:])

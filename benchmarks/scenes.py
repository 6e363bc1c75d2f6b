"""`scene` beside the `manim` command on unchanged Manim scenes, whole process: at 1080p60, and as drafts.

`python -m benchmarks.scenes FILE:SCENE ...` compares the drafts of any other scenes.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import KNIGHTCORE, MANIM, PLAIN_MANIM, Row, run

ORDINARY = Path(__file__).with_name("ordinary_scenes.py")
DRAFTS = Path(__file__).with_name("draft_scenes.py")
DRAFT_NAMES = (
    "GridFills",
    "Sorting",
    "Recursion",
    "LinkedNodes",
    "SmallTexts",
    "Captions",
    "Counting",
    "Zoomed",
    "Replotting",
    "Arrows",
    "Streams",
    "AxesIn3D",
)
SLOW_DRAFT_SECONDS = 3
"""A draft that takes Manim longer than this is to be twice as fast."""
NO_SLOWER = ("Lesson", "EverythingMoving", "TinyPlays", "Panning", "Images", "Orbiting", "Spinning")


def rows(thorough: bool) -> Iterator[Row]:
    for name in ("Yardstick", "OneDot"):
        yield _side_by_side(name, PLAIN_MANIM, name, least_ratio=2)
    for name in NO_SLOWER:
        yield _side_by_side(name, ORDINARY, name)
    yield _side_by_side("Lesson, last frame", ORDINARY, "Lesson", ("--format", "png"), ("-s",))
    for name in DRAFT_NAMES:
        yield _draft(DRAFTS, name)
    if thorough:
        yield _side_by_side("Yardstick, last frame", PLAIN_MANIM, "Yardstick", ("--format", "png"), ("-s",))
        for quality, size in (("l", "480p15"), ("k", "4K")):
            for name in NO_SLOWER:
                yield _side_by_side(f"{name}, {size}", ORDINARY, name, ("-q", quality), ("-q", quality))


def _draft(file: Path, name: str) -> Row:
    return _side_by_side(f"{name}, `-ql`", file, name, ("-ql",), ("-ql",), least_ratio=None)


def _side_by_side(
    case: str,
    file: Path,
    name: str,
    our_options: tuple[str, ...] = (),
    manims_options: tuple[str, ...] = (),
    least_ratio: float | None = 1,
) -> Row:
    with TemporaryDirectory() as folder:
        ours = run(*KNIGHTCORE, "scene", file, name, *our_options, cwd=Path(folder))
        manims = run(*MANIM, *manims_options, file, name, cwd=Path(folder))
    if least_ratio is None:
        least_ratio = 2 if manims.seconds > SLOW_DRAFT_SECONDS else 1
    ratio = manims.seconds / ours.seconds
    ours_cell, manims_cell = (f"{it.seconds:.1f} s, {it.peak_megabytes:.0f} MB" for it in (ours, manims))
    return Row(
        case, ours_cell, f"manim: {manims_cell}", f"{ratio:.1f}×", f"≥ {least_ratio}×", ratio >= least_ratio
    )


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        file, name = argument.rsplit(":", 1)
        row = _draft(Path(file).resolve(), name)
        print(f"{row.case}: {row.ratio} ({row.ours}; {row.baseline})", flush=True)

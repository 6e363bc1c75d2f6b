"""Progress on stderr, shown only to a terminal and wiped when done."""

import sys
from typing import TYPE_CHECKING, NoReturn, Self

if TYPE_CHECKING:
    from tqdm import tqdm

_LAYOUTS = {
    "search": "Searching: {desc}",
    "frames": "{percentage:3.0f}% |{bar}| {n}/{total} frames, {remaining} left",
    "uncounted frames": "{n} frames in {elapsed}",
}


class ProgressLine:
    """A context manager for one line, which follows a search and then the frames."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._layout = ""
        self._is_seen = sys.stderr.isatty()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._wipe()

    def on_search(self, text: str) -> None:
        self._show("search", text=text)

    def on_frames(self, done: int, total: int | None) -> None:
        self._show("frames" if total else "uncounted frames", done, total)

    def _show(self, layout: str, done: int = 0, total: int | None = None, text: str = "") -> None:
        if not self._is_seen:
            return
        from tqdm import tqdm  # slow to load, and most answers come at once

        if self._bar is None or layout != self._layout or done < self._bar.n:
            self._wipe()
            self._layout = layout
            self._bar = tqdm(desc=text, total=total, bar_format=_LAYOUTS[layout], leave=False, miniters=0)
        self._bar.set_description_str(text, refresh=False)
        self._bar.update(done - self._bar.n)

    def _wipe(self) -> None:
        if self._bar is not None:
            self._bar.close()

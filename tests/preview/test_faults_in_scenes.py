"""Whatever a scene does, it is reported with its line, and the next good save recovers."""

import asyncio
from contextlib import aclosing

import pytest

from knightcore.preview.messages import Load, Moment
from knightcore.preview.session import Session

from .driver import is_gone, until
from .samples import BODY_LINE, GREEN, SMALL, corner, film, plain

FAULTS = {
    "def broken(:": ("SyntaxError", BODY_LINE),
    "Circle().nonsense": ("AttributeError", BODY_LINE),
    "self.play(3)": ("TypeError", BODY_LINE),
    "import sys; sys.exit(0)": ("SystemExit", BODY_LINE),
    "raise KeyboardInterrupt": ("KeyboardInterrupt", BODY_LINE),
    "import pathlib; pathlib.Path('x' * 300).stat()": ("OSError", BODY_LINE),
    "input()": ("EOFError", BODY_LINE),
    "(again := lambda: again())()": ("RecursionError", BODY_LINE),
    "bytearray(1 << 46)": ("MemoryError", BODY_LINE),
    "import knightcore; knightcore.Piece.parse('camle')": ("unknown piece", BODY_LINE),
    "import os, signal; os.kill(os.getpid(), signal.SIGSEGV)": ("The scene crashed: Segmentation", BODY_LINE),
    "import os, time; os._exit(3) if os.fork() else time.sleep(600)": ("The scene's process exited", None),
}


def test_faults_one_after_another(start, tmp_path):
    scene = tmp_path / "scène 1.py"
    scene.write_text("class (")
    preview = start(f"'scène 1.py' {SMALL}")
    assert preview.problem()["line"] == 1
    for body, (title, line) in FAULTS.items():
        scene.write_text(plain(body=body))
        problem = preview.problem()
        assert problem["title"].startswith(title), problem
        assert (problem["file"], problem["line"]) == (line and "scène 1.py", line)
    scene.write_text(plain(GREEN, "print('a message')"))
    assert corner(preview.pixels()) == GREEN
    assert "a message" in preview.stderr
    assert "Traceback" not in preview.stderr
    until(lambda: len(preview.processes()) == 4)  # the server, the fork server, a worker and the spare


def test_a_mistake_in_a_film_is_a_sentence_at_its_line(start, tmp_path):
    scene = tmp_path / "scene.py"
    scene.write_text(film())
    preview = start(f"scene.py {SMALL}")
    for right, wrong, words in (
        ("Shot(self.draw, 2)", "Shot(self.draw, -1)", "seconds"),
        ("yield Shot(self.draw, 2)", "yield Shot(lambda _: 'words', 2)", "words"),
    ):
        scene.write_text(film().replace(right, wrong))
        problem = preview.problem()
        assert wrong in dict(problem["excerpt"])[problem["line"]]
        assert (problem["file"], problem["details"], problem["option"]) == ("scene.py", "", None)
        assert words in problem["title"] and "Error" not in problem["title"]


def test_a_crash_in_one_frame(start, tmp_path):
    scene = tmp_path / "scene.py"
    scene.write_text(film("if progress == 0.5: os.abort()", head="import os"))
    preview = start(f"scene.py {SMALL}")
    preview.pixels()
    problem = preview.problem(0.9)
    assert (problem["title"], problem["line"]) == ("The scene crashed: Aborted", BODY_LINE)
    scene.write_text(film())
    preview.pixels(0.9)


@pytest.mark.exhaustive
def test_a_slow_scene_is_pointed_out_and_left_to_finish(start, tmp_path):
    (tmp_path / "hold").touch()
    (tmp_path / "scene.py").write_text(
        plain(GREEN, "while os.path.exists('hold'): time.sleep(0.05)") + "import os, time"
    )
    preview = start(f"scene.py {SMALL}")
    until(lambda: (preview.state()["stall"] or {}).get("line") == BODY_LINE)
    (tmp_path / "hold").unlink()
    assert corner(preview.pixels()) == GREEN
    assert preview.state()["revision"] == 0


@pytest.mark.exhaustive
def test_an_endless_loop_is_stopped_in_the_end(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.py").write_text(plain(body="open('ran', 'w'); [0 for _ in iter(int, 1) if 0]"))

    async def outcome():
        async with aclosing(Session(Load("scene.py", {}))) as session:
            await asyncio.to_thread(until, (tmp_path / "ran").exists)
            monkeypatch.setattr("knightcore.preview.session.STALL_SECONDS", 0)
            monkeypatch.setattr("knightcore.preview.session.MAX_STALL_SECONDS", 0)
            return await session.answer(Moment(0), None)

    assert asyncio.run(outcome()).title.startswith("Stopped after")


@pytest.mark.exhaustive
def test_the_fork_server_is_replaced_if_it_is_killed(start, tmp_path):
    scene = tmp_path / "scene.py"
    scene.write_text(plain())
    preview = start(f"scene.py {SMALL}")
    preview.pixels()
    _, fork_server, *workers = preview.processes()
    fork_server.kill()
    until(lambda: is_gone(fork_server))
    scene.write_text(plain(GREEN))
    assert corner(preview.pixels()) == GREEN
    until(lambda: all(map(is_gone, workers)))

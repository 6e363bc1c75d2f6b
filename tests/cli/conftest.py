import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from knightcore.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_folder_with_scenes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", sys.path.copy())  # a scene's folder joins it, and may hold a copy.py
    shutil.copy(Path(__file__).with_name("sample_scenes.py"), "scenes.py")


@pytest.fixture
def run(capsys):
    """Run a command line in this process."""

    def run(line):
        return Ran(main(shlex.split(line)), *capsys.readouterr())

    return run


@pytest.fixture
def start():
    """Start a command line as a process of its own, with `before` in front of Python."""
    processes = []

    def start(line, before=(), **more):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [*before, sys.executable, "-m", "knightcore", *shlex.split(line)]
        processes.append(subprocess.Popen(command, **pipes | more))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()

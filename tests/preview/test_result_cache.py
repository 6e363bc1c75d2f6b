"""A reload solves nothing again, and yet no result is ever of older code or data."""

from .driver import until
from .samples import BLUE, GREEN, SMALL, corner, plain, puzzle


def test_a_users_puzzle_is_solved_again_only_when_its_solver_or_its_data_change(start, tmp_path):
    scene, data, solves = tmp_path / "scene.py", tmp_path / "offset.txt", tmp_path / "solves"
    data.write_text("0")
    solver = "depth + int(open('offset.txt').read())"
    scene.write_text(puzzle(solver))
    preview = start(f"scene.py {SMALL}")

    def shown():
        return corner(preview.pixels()), len(solves.read_text())

    assert shown() == ("#000003", 1)
    scene.write_text(puzzle(solver, seconds=3) + "# a comment")
    assert shown() == ("#000003", 1)
    preview.choose({"size": "160x90", "depth": "5"})
    assert shown() == ("#000005", 2)
    preview.choose({"size": "160x90", "theme": "light"})
    assert shown() == ("#000003", 2)
    data.write_text("10")
    assert shown() == ("#000013", 3)
    scene.write_text(puzzle(f"2 * {solver}"))
    assert shown() == ("#000016", 4)
    for more, solve_count in ((1, 5), (2, 6), (1, 6)):  # a solver that lies in the film's own class
        scene.write_text(puzzle().replace('s", solve', f's", lambda depth: solve(depth) + {more}'))
        assert shown() == (f"#00000{3 + more}", solve_count)


def test_a_save_in_mid_search_lets_it_go_on_and_hides_no_endless_loop(start, tmp_path):
    scene, solves, hold = tmp_path / "scene.py", tmp_path / "solves", tmp_path / "hold"
    hold.touch()
    scene.write_text(puzzle())
    preview = start(f"scene.py {SMALL}")
    until(lambda: preview.state()["solving_note"] and solves.exists())

    scene.write_text(puzzle() + "while True: pass")
    stall = until(lambda: (stall := preview.state()["stall"]) and stall["line"] and stall)
    assert "endless loop" in stall["title"]
    assert dict(stall["excerpt"])[stall["line"]] == "while True: pass"

    scene.write_text(puzzle(seconds=3))
    until(lambda: preview.state()["solving_note"])
    hold.unlink()
    assert (corner(preview.pixels()), solves.read_text()) == ("#000003", "x")


def test_a_scene_that_calls_a_solver_itself(start, tmp_path):
    """A profile shows whether the solver's own code has run."""
    body = (
        "import cProfile, knightcore; profile = cProfile.Profile(); "
        "found = profile.runcall(lambda: knightcore.{}); "
        "open('solves', 'a').write('x' if any('{}' in str(each.code) for each in profile.getstats()) else '')"
    )
    calls = [("longest_path('camel', '5x5')", "longest_path"), ("trapped_walk('camel')", "trapped_walk")]
    scene, solves = tmp_path / "scene.py", tmp_path / "solves"
    scene.write_text(plain())
    preview = start(f"scene.py {SMALL}")
    for count, call in enumerate(calls, 1):
        for colour in (GREEN, BLUE):
            scene.write_text(plain(colour, body.format(*call)))
            assert (corner(preview.pixels()), len(solves.read_text())) == (colour, count)


def test_a_rule_of_the_scenes_own_is_never_taken_from_before(start, tmp_path):
    body = (
        "from knightcore import trapped_walk as w; n = w(max_moves=1, rule=lambda a, b: {}b.label).labels[1]"
    )
    scene = tmp_path / "scene.py"
    scene.write_text(plain("#0000{n}", body.format("+")))
    preview = start(f"scene.py {SMALL}")
    assert corner(preview.pixels()) == "#000010"
    scene.write_text(plain("#0000{n}", body.format("-")))
    assert corner(preview.pixels()) == "#000024"


def test_a_result_that_pickle_cannot_write_or_read_back_is_solved_again(start, tmp_path):
    classes = """
class Deep(int):
    def __reduce__(self):
        nested = []
        for _ in range(100_000):
            nested = [nested]
        return int, (nested,)

class Sum(int):
    def __new__(cls, one, other):
        return super().__new__(cls, one + other)
"""
    scene, solves = tmp_path / "scene.py", tmp_path / "solves"
    scene.write_text(plain())
    preview = start(f"scene.py {SMALL}")
    for solver in ("Deep(depth)", "Sum(depth, 0)"):
        solves.write_text("")
        for count in (1, 2):
            scene.write_text(puzzle(solver, seconds=count) + classes)
            assert (corner(preview.pixels()), len(solves.read_text())) == ("#000003", count)

"""Diagrams as writers type them."""

import json
import random

import pytest

from knightcore import Board, InputError, longest_path, trapped_walk
from knightcore.core.diagram import diagram
from knightcore.core.rules import Rules

SPIRAL = Rules()


def drawn(made):
    return made.pieces, made.leapers, made.arrows, made.marks, made.labels, made.squares.tolist(), made.board


def names(made, squares):
    return " ".join(map(made.region.name_of, made.region.in_order(squares)))


@pytest.mark.parametrize(
    ("option", "clean", "typed"),
    [
        ("place", ["knight@d4"], [" Knight @ D4 "]),
        ("place", ["camel@d4"], ["1,3@(3, 3)"]),
        ("place", ["dark red gnu@d4"], ["dark red knight + camel@d4"]),
        ("place", ["rook@a1", "black king@e8"], ["rook@a1, Black  King@e8"]),
        ("place", ["pawn@a2", "pawn@b2"], ["pawn@a2; b2,"]),
        ("leaps", ["knight@d4"], ["d4", "D4"]),
        *(
            ("arrow", ["a1-b3"], [typed])
            for typed in ("a1b3", "A1 – B3", "a1->b3", "a1→b3", "a1 b3", "(0,0)-(1,2)")
        ),
        ("arrow", ["a1-b3=red", "b3-c5=red", "h1-h2=red"], ["a1-b3-c5, h1-h2 = Red"]),
        ("mark", ["e4", "e5"], ["e4 E5"]),
        ("mark", ["e4=red ring"], ["e4=Ring red"]),
        ("mark", ["e4=red ring"], ["e4=red,ring"]),
        ("label", ["e4=a = b"], ["E4 = a  = b "]),
    ],
)
def test_as_people_type_it(option, clean, typed):
    assert drawn(diagram(**{option: typed})) == drawn(diagram(**{option: clean}))


def test_other_pieces_end_a_slide_and_friends_are_not_taken():
    made = diagram(place=["white rook@b2", "black pawn@b4", "white king@d2"], leaps=["b2"])
    assert names(made, made.reach(made.leapers[0])) == "a2 b1 b3 b4 c2"


def test_a_numbered_board_grows_to_hold_what_is_drawn():
    made = diagram(rules=SPIRAL, leaps=["1"])
    assert (
        names(made, made.reach(made.leapers[0])) == "10 12 14 16 18 20 22 24"
    )  # OEIS A316667's first choice
    for drawing, side in (
        ({}, 7),
        ({"mark": ["50"]}, 9),
        ({"leaps": ["giraffe@2"]}, 11),
        ({"arrow": ["1-121"]}, 11),
    ):
        assert diagram(rules=SPIRAL, **drawing).board == Board(side, side)
    assert diagram(rules=Rules(numbering="quadrant"), mark=["46"]).board == Board(10, 10)


@pytest.mark.parametrize(
    "text",
    [
        "1 10 3 6",
        "\ufeffFirst moves\r\n\r\n1, 10, 3,\r\n6\r\n",
        "1-10-3-6",
        "1 -> 10 -> 3 -> 6",
        "```\n1.0\n10.0\n3.0\n6.0\n```",
        "[1, 10, 3, 6]",
        "# A316667\n1 1\n2 10\n3 3\n4 6\n",
        'move;square\n0;"1"\n1;"10"\n2;"3"\n3;"6"\n',
        json.dumps({"labels": [1, 10, 3, 6]}),
    ],
)
def test_a_numbered_path_as_people_save_it(text):
    assert diagram(rules=SPIRAL, path=text).squares.tolist() == trapped_walk(max_moves=3).squares.tolist()


def test_a_path_may_cross_itself_and_brings_its_own_board():
    assert len(diagram(path="a1 b3 c1 a2 c3 b1").squares) == 6
    loop = longest_path("knight", "5x6", closed=True)
    for path in loop, json.dumps({"board": "5x6", "closed": True, "path": loop.squares}):
        made = diagram(path=path)
        assert (made.board, len(made.squares)) == (Board(5, 6), loop.moves + 1)


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"place": ["knight@i9"]}, "--place: i9 is off the 8x8 board"),
        ({"place": ["knight"]}, "--place: write a piece and its square"),
        ({"place": ["knight@"]}, "names no square"),
        ({"place": ["kinght@a1"]}, "did you mean 'knight'"),
        ({"place": ["king@a1", "rook@a1"]}, "two pieces stand on a1"),
        ({"place": ["king@a1"], "leaps": ["rook@a1"]}, "--leaps: two pieces stand on a1"),
        ({"arrow": ["a1"]}, "--arrow: write two squares"),
        ({"arrow": ["a1-a1"]}, "both of its ends are a1"),
        ({"mark": ["e4-e6"]}, "list them with commas"),
        ({"mark": ["12"]}, "'12' is not a square"),
        ({"label": ["e4"]}, "--label: write a square and its words"),
        ({"label": ["e4=a", "e4=b"]}, "e4 is given two labels"),
        ({"path": "a1 b3 z9"}, "--path: z9 is off the 8x8 board"),
        ({"board": Board(201, 3)}, "at most 200 files and ranks"),
        ({"rules": SPIRAL, "mark": ["e4"]}, "write its number"),
        ({"rules": SPIRAL, "mark": ["0"]}, "0 is not a square"),
        ({"rules": SPIRAL, "mark": ["1000000"]}, "at most 200 files and ranks"),
        ({"rules": SPIRAL, "leaps": ["queen@1", "rook@1000000"]}, "at most 200 files and ranks"),
        ({"rules": SPIRAL, "board": Board(3, 3), "mark": ["10"]}, "10 is outside the 3x3 squares"),
        ({"rules": SPIRAL, "path": "1 10\n3 x 6"}, "line 2"),
        ({"rules": SPIRAL, "path": "1 -10"}, "line 1"),
        ({"rules": SPIRAL, "path": "1,10\n10,3"}, "of two columns"),
        ({"rules": SPIRAL, "path": "1,1\n2,\n3,3\n4,6"}, "line 2"),
        ({"rules": SPIRAL, "path": "#N/A,1\n2,10\n3,3"}, "line 1"),
        ({"rules": SPIRAL, "path": "1,10,,6"}, "no gaps"),
        ({"rules": SPIRAL, "path": "1,10,2,084"}, "no separators inside"),
        ({"rules": SPIRAL, "path": "title"}, "found no squares"),
        ({"rules": SPIRAL, "path": '{"path": []}'}, 'no "labels"'),
        ({"rules": SPIRAL, "path": '{"labels": "123"}'}, "not a list of whole numbers"),
        ({"rules": SPIRAL, "path": '{"labels": [1, true]}'}, "not a list of whole numbers"),
        ({"rules": SPIRAL, "mark": ["-5"]}, "-5' is not a square"),
        ({"rules": SPIRAL, "mark": ["3, -5"]}, "-5' is not a square"),
    ],
)
def test_a_mistake_gets_one_line(options, line):
    with pytest.raises(InputError, match=line):
        diagram(**options)


def test_any_text_is_drawn_on_the_board_or_refused_in_one_line():
    chance, outcomes = random.Random(0), set()
    scraps = [
        *"@@==--,,; ()#\n",
        "a1",
        "h8",
        "z9",
        "1",
        "12",
        "-3",
        "9" * 25,
        "queen",
        "red ",
        "1,2",
        "ring",
        "²",
        "٣",
    ]
    for _ in range(3000):
        text = "".join(chance.choices(scraps, k=chance.randint(1, 5)))
        option = chance.choice(["place", "leaps", "arrow", "mark", "label", "path"])
        try:
            made = diagram(
                rules=chance.choice([None, SPIRAL]), **{option: text if option == "path" else [text]}
            )
        except InputError as error:
            assert "\n" not in str(error)
            outcomes.add("refused")
        else:
            assert all(each.square in made.region for each in (*made.pieces, *made.marks))
            outcomes.add("drawn")
    assert outcomes == {"drawn", "refused"}

"""Our quicker methods give what Manim's own give, attribute for attribute."""

# ruff: noqa: F403, F405

import pickle
import re
from functools import partial, wraps

import numpy as np
import pytest
import svgelements
from manim import *
from manim.mobject.svg.svg_mobject import SVG_HASH_TO_MOB_MAP

from knightcore.engine.manim_internals import glyphs
from knightcore.engine.manim_internals.settings import private_settings
from knightcore.engine.manim_internals.speedups import faster_manim


@pytest.fixture(autouse=True)
def in_private_settings():
    with private_settings({}):
        yield


def contents(thing, met):
    """All that can be reached from it, with a number in place of whatever was met before."""
    if not isinstance(thing, Mobject | ManimColor | np.ndarray | list | dict):
        return thing.d() if isinstance(thing, svgelements.Path) else repr(thing)
    if id(thing) in met:
        return met[id(thing)][0]
    met[id(thing)] = len(met), thing
    if isinstance(thing, np.ndarray):
        return thing.dtype, thing.tolist()
    if isinstance(thing, list | dict):
        return [
            contents(item, met) for item in (thing if isinstance(thing, list) else sum(thing.items(), ()))
        ]
    if isinstance(thing, ManimColor):
        return thing.to_rgba().tolist()
    for made_on_demand in ("path_obj", "id_to_vgroup_dict"):
        getattr(thing, made_on_demand, None)
    names = sorted(vars(thing).keys() - {"original_id", "_glyphs"})
    return type(thing), {name: contents(vars(thing)[name], met) for name in names}


def tangle():
    a, b = Square(), Circle()
    a.friend, b.friend, b.fill_rgbas = b, a, a.fill_rgbas
    a.notes = b.notes = [a.points, {"colour": RED, "dot": Dot()}]
    return VGroup(a, VGroup(b, a)).save_state()


class Doubling(Square):
    size = property(lambda it: vars(it)["size"], lambda it, size: vars(it).update(size=2 * size))


def updated():
    def timed(it, dt):
        it.shift(dt * UP)

    def untimed(it):
        dt = 2
        it.shift(dt * LEFT)

    wrapped = wraps(timed)(lambda it, seconds: timed(it, seconds))
    dots = VGroup(*[Dot().add_updater(each) for each in (timed, untimed, wrapped, partial(timed), untimed)])
    dots[-1].suspend_updating()
    return dots.update(0.5).update(1, recursive=False).clear_updaters()


MAKERS = {
    "updated": updated,
    "corners": lambda: [Cube().rotate(1, UR).get_critical_point(to) for to in (UL, ORIGIN, [0, -2, 1], IN)],
    "text": lambda: Text("Büro 8%, fi & @", color=RED, font_size=31.7),
    "styled text": lambda: Text(
        "two\n\tlines", t2c={"w": BLUE}, t2w={"li": BOLD}, slant=ITALIC, fill_opacity=0.5
    ),
    "unjoined text": lambda: Text("fi fl", disable_ligatures=True, gradient=(RED, BLUE), height=2),
    "blank text": lambda: Text(" "),
    "right to left": lambda: Text("שלום"),
    "missing glyph": lambda: Text("a \U0010ffee"),
    "markup": lambda: MarkupText('a <span foreground="blue" alpha="50%">b</span><sub>c</sub>'),
    "underline": lambda: MarkupText("<u>a</u> b"),
    "copied text": lambda: Text("ab").copy().set_opacity(0.3).to_corner(UL),
    "turned": lambda: VGroup(Star(), Dot()).rotate(1, [1, 2, 3]).rotate(1).flip(RIGHT).flip(),
    "tangle": lambda: tangle().copy(),
    "setter": lambda: Doubling().set(size=1).copy(),
    "family": lambda: tangle().get_family(),
    "bounds": lambda: [
        it.get_corner(UR) for it in (tangle(), VGroup(), VGroup(Star(), VectorizedPoint(5 * UR)))
    ],
    "lengths": lambda: [
        Arrow(LEFT, 2 * UR, path_arc=1),
        DashedVMobject(Ellipse(3, 1)),
        Star().round_corners(0.1).point_from_proportion(0.37),
        Circle().get_nth_curve_length_pieces(2, 5),
    ],
    "partial": lambda: [
        Circle().pointwise_become_partial(Star(), *ends)
        for ends in (np.array([0.13, 0.77]), np.array([0.31, 0.32]), (0, 1), np.float32([0.2, 0.6]))
    ],
    "aligned": lambda: [Text("B8").become(Text("i%")), Star().make_smooth()],
    "halfway": lambda: [
        VMobject().interpolate(Square(color=RED), Square(**style).set_sheen(sheen), alpha)
        for style in ({"fill_opacity": 0.3}, {"stroke_width": 7, "color": BLUE}, {"fill_opacity": 0.3})
        for sheen in (0, 0.4)
        for alpha in (0, 0.3, np.float64(0.3), np.float32(0.5), 0.5, 1.0)
    ],
    "scene": lambda: Scene().add(tangle(), Dot(z_index=-1), *tangle()).get_mobject_family_members(),
    "styles": lambda: [
        Star().set_sheen(0.3).set_fill(RED, 1),
        Dot().set_fill("#123", [0, 1]),
        Dot().fade(0.3),
    ],
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=list(MAKERS))
def test_a_mobject_is_the_same(make):
    manims = make()
    SVG_HASH_TO_MOB_MAP.clear()
    with faster_manim():
        ours = make()
    assert contents(ours, {}) == contents(manims, {})


def test_points_are_equal_just_where_manim_says():
    mobject, edges = VMobject(), [0, 1e-6, 1.1e-6, -1e-6, 9, 9.00009, 9.0001, 1e308, np.inf, -np.inf, np.nan]
    pairs = [(np.array([1, a, 0]), np.array([1, b, 0])) for a in edges for b in edges]
    pairs += [(np.zeros((4, 3)), ORIGIN), ([0, 0, 1], OUT), (np.zeros(2), np.ones(2))]
    manims = [mobject.consider_points_equals(*pair) for pair in pairs]
    with faster_manim():
        assert [mobject.consider_points_equals(*pair) for pair in pairs] == manims


def test_a_copy_shares_nothing_that_can_change():
    with faster_manim():
        original = VGroup(tangle(), Text("a"), MarkupText("<u>b</u>"))
        clone = original.copy()
    originals, clones = {}, {}
    contents(original, originals), contents(clone, clones)
    assert originals.keys().isdisjoint(clones)
    assert clone[2][0].path_obj is not original[2][0].path_obj
    assert len(pickle.loads(pickle.dumps(clone[1]))) == 1


def test_plain_text_does_not_need_manims_parser(monkeypatch):
    monkeypatch.setattr(glyphs, "_manims_generate_mobject", None)
    with faster_manim():
        assert len(Text("a b", t2c={"b": RED})) == 2


def test_the_drawings_of_newer_cairo_are_read_alike(monkeypatch):
    """From 1.18 on, a glyph is a group whose path ends in a move, and styles are attributes."""
    file = Text("ab c", color=RED).file_name
    svg = re.sub(
        r'<symbol overflow="visible"( id="[^"]*">)(.*?)</symbol>', r"<g\1\2</g>", file.read_text(), flags=re.S
    )
    svg = re.sub(r'<path style="stroke:none;" d=""/>|style="stroke:none;"', "", svg).replace(
        'Z "', 'Z M 1 -2 "'
    )
    file.write_text(re.sub(r'style="fill:(.*?);fill-opacity:(.*?);"', r'fill="\1" fill-opacity="\2"', svg))
    manims = Text("ab c", color=RED)
    with faster_manim(), monkeypatch.context() as patches:
        patches.setattr(glyphs, "_manims_generate_mobject", None)
        ours = Text("ab c", color=RED)
    assert contents(ours, {}) == contents(manims, {})


def test_manim_is_left_as_it_was_and_another_patch_wins(monkeypatch):
    before = dict(vars(Mobject))
    monkeypatch.setattr(Mobject, "get_family", theirs := lambda mobject: [mobject])
    with faster_manim():
        assert Mobject.get_family is theirs
        assert Mobject.__deepcopy__ is not before["__deepcopy__"]
    assert dict(vars(Mobject)) == before | {"get_family": theirs}

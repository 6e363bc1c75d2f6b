"""Scenes of the kinds that people write about puzzles and algorithms, in the ways that they write them."""

# ruff: noqa: F403, F405

import random

from manim import *


def numbered_square(number: int, side: float) -> VGroup:
    return VGroup(Square(side, fill_opacity=0.3), Text(str(number), font_size=40 * side))


class GridFills(Scene):
    """A table of path counts, filled a cell at a time."""

    def construct(self) -> None:
        grid = VGroup(*[Square(0.8) for _ in range(49)]).arrange_in_grid(7, 7, buff=0)
        self.play(Create(grid))
        counts = np.ones((7, 7), int)
        for row, column in np.ndindex(7, 7):
            if row and column:
                counts[row, column] = counts[row - 1, column] + counts[row, column - 1]
            cell = grid[7 * row + column]
            label = Text(str(counts[row, column]), font_size=22).move_to(cell)
            self.play(cell.animate.set_fill(BLUE, 0.5), Write(label), run_time=0.3)
        self.wait()


class Sorting(Scene):
    def construct(self) -> None:
        values = random.Random(1).sample(range(10, 99), 10)
        boxes = [numbered_square(value, 1) for value in values]
        self.play(FadeIn(VGroup(*boxes).arrange()))
        for end in range(len(values) - 1, 0, -1):
            for left, right in enumerate(range(1, end + 1)):
                self.play(Indicate(boxes[left]), Indicate(boxes[right]), run_time=0.3)
                if values[left] > values[right]:
                    self.play(Swap(boxes[left], boxes[right]), run_time=0.4)
                    values[left], values[right] = values[right], values[left]
                    boxes[left], boxes[right] = boxes[right], boxes[left]
            self.play(boxes[end].animate.set_color(GREEN), run_time=0.2)


class Recursion(Scene):
    """Sierpinski's triangle, each level a group of three copies of the last."""

    def construct(self) -> None:
        level = Triangle(fill_opacity=1, stroke_width=0).scale(4).center()
        self.play(FadeIn(level))
        for _ in range(6):
            corners = level.get_top(), level.get_corner(DL), level.get_corner(DR)
            finer = VGroup(*[level.copy().scale(0.5, about_point=corner) for corner in corners])
            self.play(ReplacementTransform(level, finer))
            level = finer
        self.play(level.animate.set_color(YELLOW))


class LinkedNodes(Scene):
    """Nodes that know their neighbours, so that a copy of one is a copy of all."""

    def construct(self) -> None:
        nodes = [numbered_square(number, 0.7) for number in range(7)]
        self.add(VGroup(*nodes).arrange())
        for index, node in enumerate(nodes):
            node.neighbours = nodes[max(0, index - 1) : index + 2]
        for node in nodes:
            self.play(node.animate.set_color(RED), run_time=0.2)


class SmallTexts(Scene):
    """The sieve of Eratosthenes."""

    def construct(self) -> None:
        cells = VGroup(*[numbered_square(number, 0.6) for number in range(1, 121)])
        self.play(FadeIn(cells.arrange_in_grid(10, buff=0.1)))
        for prime in (2, 3, 5, 7):
            self.play(Circumscribe(cells[prime - 1]))
            self.play(LaggedStart(*[cell.animate.fade(0.7) for cell in cells[2 * prime - 1 :: prime]]))


class Captions(Scene):
    def construct(self) -> None:
        for number in range(40):
            self.clear().play(Write(Text(f"Step {number} of the proof")), run_time=0.5)


class Counting(Scene):
    """Mobjects that are made again in every frame."""

    def construct(self) -> None:
        x, axes = ValueTracker(0), NumberPlane()
        curve = axes.plot(np.sin)
        dot = always_redraw(lambda: Dot(axes.i2gp(x.get_value(), curve)))
        reading = always_redraw(lambda: Text(f"x = {x.get_value():.1f}").to_corner(UL))
        self.add(axes, curve, dot, reading, TracedPath(dot.get_center, stroke_color=YELLOW))
        self.play(x.animate.set_value(6), run_time=8)


class Zoomed(ZoomedScene):
    def construct(self) -> None:
        cells = VGroup(*[numbered_square(number, 0.5) for number in range(60)]).arrange_in_grid(6, buff=0)
        self.add(NumberPlane(), cells.shift(2 * LEFT))
        self.activate_zooming(animate=True)
        for cell in cells[::10]:
            self.play(self.zoomed_camera.frame.animate.move_to(cell))


class Replotting(Scene):
    def construct(self) -> None:
        phase = ValueTracker(0)
        self.add(
            always_redraw(lambda: FunctionGraph(lambda x: np.sin(3 * x + phase.get_value()) / (1 + x * x)))
        )
        self.play(phase.animate.set_value(TAU), run_time=8)


def whirl(at: np.ndarray) -> np.ndarray:
    return np.array([-at[1] - at[0] / 4, np.sin(at[0]), 0])


class Arrows(Scene):
    def construct(self) -> None:
        field = ArrowVectorField(whirl)
        self.play(Create(field))
        self.play(Transform(field, ArrowVectorField(lambda at: -whirl(at))), run_time=3)


class Streams(Scene):
    def construct(self) -> None:
        self.add(lines := StreamLines(whirl))
        lines.start_animation(warm_up=False)
        self.wait(8)


class AxesIn3D(ThreeDScene):
    def construct(self) -> None:
        self.set_camera_orientation(phi=1.2)
        self.begin_ambient_camera_rotation(0.5)
        self.add(ThreeDAxes())
        self.play(Create(ParametricFunction(lambda t: [np.cos(t), np.sin(t), t / 5], (0, 15))), run_time=4)

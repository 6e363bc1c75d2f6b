"""Scenes as Manim's users write them. Every public one is compared with Manim's own frames."""

# ruff: noqa: F403, F405

import itertools
import random
from functools import wraps
from unittest import mock

import cairo
import font_source_sans_pro
import manimpango
import numpy as np
from manim import *

manimpango.register_font(font_source_sans_pro.font_files_ttf["SourceSansPro"])

SHARED_DOT = Dot(radius=0.5)
SHARED_DICE = np.random.default_rng(3)
SECONDS_A_FRAME = 1 / config.frame_rate


def words(text):
    return Text(text, font="Source Sans Pro")


def photograph(seed=0, alpha=255):
    pixels = np.random.default_rng(seed).integers(0, 256, (6, 8, 4), np.uint8)
    pixels[..., 3] = alpha
    return ImageMobject(pixels).scale_to_fit_height(3)


class Transforms(Scene):
    def construct(self):
        square, circle = Square(fill_opacity=0.5), Circle(2, fill_opacity=0.7)
        self.play(Create(square), run_time=0.7)
        self.play(ReplacementTransform(square, circle), run_time=0.55)
        self.play(circle.animate.shift(3 * LEFT).set_color(GREEN), GrowArrow(Arrow(ORIGIN, 3 * UR)))
        self.wait(0.45)
        self.play(Rotate(Star(), PI), Indicate(circle), run_time=0.6)
        self.play(FadeOut(circle, shift=UP), run_time=0.4)


class Lettering(Scene):
    def construct(self):
        title = words("Leap, 8").scale(2).to_edge(UP)
        self.play(Write(title))
        self.play(TransformMatchingShapes(title, words("Peal")), run_time=0.5)
        self.play(AddTextLetterByLetter(words("on").to_corner(DL)), run_time=0.5)


class Groups(Scene):
    def construct(self):
        row = VGroup(*[Square(1.5, fill_opacity=0.5) for _ in range(5)]).arrange(buff=-0.3)
        arrows = VGroup(Arrow(DL, DR), Arrow(UL, UR))
        self.play(LaggedStartMap(FadeIn, row, lag_ratio=0.5), DrawBorderThenFill(arrows, lag_ratio=0.8))
        self.play(
            Succession(row[0].animate.shift(UP), Rotate(row[0], 1), row[3].animate.scale(2)), run_time=1
        )
        self.play(AnimationGroup(row.animate.shift(DOWN), row[1].animate.set_color(RED), lag_ratio=0.6))
        self.play(LaggedStart(*[it.animate.shift(UP) for it in row], lag_ratio=0.5, rate_func=there_and_back))
        self.play(ShowPassingFlash(row.copy().set_color(RED), lag_ratio=0.3), Uncreate(arrows), run_time=0.6)
        again = Create(row)
        self.play(again, run_time=0.5)
        row.shift(LEFT)
        self.play(again, run_time=0.5)


class Repertoire(Scene):
    """Most of Manim's animations, each on a group with an onlooker above it."""

    def construct(self):
        kinds = [ApplyWave, Broadcast, Circumscribe, FocusOn, GrowFromCenter, Rotating, ShowIncreasingSubsets]
        kinds += [
            ShowSubmobjectsOneByOne,
            ShrinkToCenter,
            SpinInFromNothing,
            SpiralIn,
            Unwrite,
            Wiggle,
            Blink,
        ]
        kinds += [
            lambda it: CyclicReplace(*it),
            lambda it: FadeTransform(it, Star()),
            lambda it: FadeTransformPieces(it, VGroup(Star(), Dot(UL))),
            lambda it: TransformFromCopy(it, Star()),
            lambda it: Transform(it, VGroup(Star(), Dot(UL)), lag_ratio=0.7, path_arc=1),
            lambda it: FadeIn(it, lag_ratio=0.9, rate_func=there_and_back),
            lambda it: Restore(it.save_state().scale(2)),
            lambda it: MoveAlongPath(it, Circle()),
            lambda it: Flash(it, line_length=1),
            lambda it: ChangeSpeed(it.animate.shift(UP), {0: 2, 1: 1}),
            lambda it: LaggedStart(AnimationGroup(Write(it[0]), Wait(2)), FadeOut(it[1]), lag_ratio=0.3),
            lambda it: Succession(Add(Star()), Wait(), Uncreate(it)),
        ]
        for kind in kinds:
            group = VGroup(Square(fill_opacity=0.5), Triangle().shift(2 * RIGHT), Dot(2 * DL, 0.3))
            self.clear().add(group, Line(3 * LEFT, 3 * RIGHT))
            self.play(kind(group), run_time=0.4)
            self.wait(0.1)


class Linear(LinearTransformationScene):
    def __init__(self):
        super().__init__(include_background_plane=False, leave_ghost_vectors=True)

    def construct(self):
        self.apply_matrix([[1, 1], [0, 1]], run_time=0.3)


class Bystanders(Scene):
    """Mobjects that a play does not animate, but whose look it changes."""

    def construct(self):
        dot = Dot()
        parent = Square(3).set_fill([RED, BLUE], 1).set_sheen_direction(RIGHT).add(dot)
        self.add(parent, bystander := Circle())
        self.play(dot.animate.shift(5 * RIGHT), run_time=0.5)
        bystander.shift(UP)
        self.play(dot.animate.shift(5 * LEFT), run_time=0.5)


class Updaters(Scene):
    def construct(self):
        spinner, dot, tracker = Square().shift(4 * LEFT), Dot(radius=0.3), ValueTracker(0)
        spinner.add_updater(lambda it, dt: it.rotate(dt))
        dot.add_updater(lambda it: it.move_to([tracker.get_value(), np.sin(tracker.get_value()), 0]))
        self.add(
            spinner, TracedPath(dot.get_center), dot, always_redraw(lambda: Line(DOWN, dot.get_center()))
        )
        self.play(tracker.animate.set_value(5))
        self.wait(0.5)
        self.wait_until(lambda: self.time > 2)
        self.pause(0.3)


class Remembering(Scene):
    """State that builds up from frame to frame, outside any updater."""

    def construct(self):
        dot, ring = Dot(radius=0.4), Circle()
        self.play(UpdateFromFunc(dot, lambda it: it.shift(0.3 * RIGHT)))
        self.play(PhaseFlow(lambda point: point[[1, 0, 2]] + UP, ring), run_time=0.5)
        self.wait(0.2)


class SceneUpdater(Scene):
    def construct(self):
        self.add(Triangle())
        self.add_updater(lambda _: self.add(Dot(self.time * 3 * RIGHT)))
        self.wait(0.7)
        self.play(self.mobjects[0].animate.shift(UP), run_time=0.5)


class Layers(Scene):
    def construct(self):
        red, green, blue = (Square(3, color=colour, fill_opacity=0.8) for colour in (RED, GREEN, BLUE))
        self.add(red.set_z_index(2), green.shift(UR), blue.shift(DL).set_z_index(-1))
        self.add_foreground_mobject(Circle(color=YELLOW, stroke_width=20))
        self.play(green.animate.shift(2 * LEFT), run_time=0.5)
        red.set_z_index(-2)
        self.wait(0.2)
        blue.set_z_index(0)
        self.wait(0.2)
        self.bring_to_back(blue).wait(0.2)
        self.add(VGroup(green, blue), VGroup(blue, red)).wait(0.2)
        self.clear().wait(0.2)


class Styles(Scene):
    def construct(self):
        graded = Square(3).set_fill([RED, BLUE, GREEN], 1).set_stroke([YELLOW, PINK], 15)
        backed = Circle().set_stroke(WHITE, 30, background=True).set_sheen(0.5, DR).shift(3 * LEFT)
        spike = VMobject(stroke_width=40).set_points_as_corners([3 * RIGHT, [5, 0.25, 0], [3, 0.5, 0]])
        caps = Line(3 * DOWN, 3 * DR, stroke_width=60, cap_style=CapStyleType.SQUARE)
        self.add(graded, backed, spike, caps, DashedLine(3 * UL, 3 * UR), Annulus(0.5, 1).shift(3 * DL))
        self.play(graded.animate.set_sheen_direction(UP), Rotate(spike, 2), backed.animate.shift(UP))
        spike.joint_type, caps.cap_style = LineJointType.BEVEL, CapStyleType.ROUND
        self.wait(0.2)
        graded.fill_rgbas[0, 1] = 1
        backed.points[:4] += 0.5
        self.wait(0.2)


class OddPoints(Scene):
    def construct(self):
        open_ended, broken = Square(), Circle()
        open_ended.append_points(open_ended.points[-1:]).start_new_path(3 * UP)
        self.add(open_ended, broken, VectorizedPoint(), Line(1e7 * LEFT, UP), Dot(50 * UP))
        self.wait(0.2)
        broken.points[5] = np.nan
        self.wait(0.2)
        self.play(Dot(9 * LEFT).animate.shift(18 * RIGHT), run_time=0.6)


class Plot(Scene):
    def construct(self):
        axes = NumberPlane()
        self.add(axes)
        self.play(Create(axes.plot(np.sin)), run_time=0.6)
        self.play(Create(Graph([1, 2, 3], [(1, 2), (2, 3)], layout="circular")), run_time=0.5)


class Images(Scene):
    def construct(self):
        beneath, dot, above = photograph(), Dot(4 * LEFT, 0.6), photograph(1, 120).shift(UR)
        self.add(beneath, dot, above)
        self.play(dot.animate.shift(8 * RIGHT), run_time=0.6)
        self.play(above.animate.rotate(0.5).shift(6 * RIGHT), run_time=0.5)
        beneath.pixel_array[2:4] = 255
        self.wait(0.2)
        self.play(FadeOut(beneath), run_time=0.4)


class Clouds(Scene):
    def construct(self):
        ring, cloud, dot = Circle(), PointCloudDot(radius=1, density=4), Dot(3 * LEFT, 0.5)
        self.add(ring, cloud, dot)
        self.play(dot.animate.shift(6 * RIGHT), run_time=0.5)
        self.play(cloud.animate.shift(UP), run_time=0.5)
        self.remove(cloud).play(dot.animate.shift(LEFT), run_time=0.3)


class InStep(Scene):
    def construct(self):
        before = VGroup(Square(fill_opacity=0.5), Star().set_fill([RED, BLUE], 1), Arrow(stroke_width=20))
        after = VGroup(
            Circle(stroke_width=30).set_sheen(0.6, DR), Dot(), Star().set_stroke(GREEN, 40, 1, True)
        )
        self.play(Transform(before.arrange(), after.arrange(UR), rate_func=there_and_back), run_time=0.6)
        self.play(before.animate(rate_func=rate_functions.ease_out_back).become(after), run_time=0.5)
        before[0].points[:4] += UP
        self.play(before.animate.fade(0.5).shift(DL), run_time=0.3)


class Streams(MovingCameraScene):
    def construct(self):
        def stream(flow):
            return StreamLines(flow, x_range=[-6, 6, 2], y_range=[-3, 3, 2], stroke_width=12, virtual_time=1)

        lines, others = stream(lambda at: at[[1, 0, 2]] / 2), stream(lambda at: UP - at / 3)
        lines.submobjects.insert(5, ValueTracker())  # it parts the run, whose lines overlap
        dot = Dot(3 * LEFT, 0.5)
        self.add(NumberPlane(), dot, lines, others, Square())
        self.play(dot.animate.shift(6 * RIGHT), run_time=0.3)
        self.play(others.animate.shift(UP), self.camera.frame.animate.scale(0.8), run_time=0.3)
        self.play(FadeIn(others), run_time=0.2)
        others.start_animation(warm_up=False)
        self.wait(0.5)


class Panning(MovingCameraScene):
    def construct(self):
        dot = Dot(radius=0.4)
        self.add(photograph().shift(3 * LEFT), Square(), dot)
        self.play(self.camera.frame.animate.scale(0.5).shift(LEFT), run_time=0.6)
        self.play(dot.animate.shift(UP), run_time=0.4)
        self.camera.frame.add_updater(lambda frame: frame.move_to(dot))
        self.play(dot.animate.shift(2 * RIGHT), run_time=0.5)


class Zooming(ZoomedScene):
    def construct(self):
        dot = Dot()
        self.add(Square(0.3), dot)
        self.activate_zooming(animate=False)
        self.play(dot.animate.shift(0.3 * RIGHT), run_time=0.4)
        self.play(self.zoomed_camera.frame.animate.scale(3), run_time=0.4)


class ZoomingIn(ZoomedScene):
    def construct(self):
        self.add(photograph(), Star().scale(0.2), dot := Dot(0.2 * UP))
        self.activate_zooming(animate=False)
        self.play(self.get_zoom_in_animation(run_time=0.3))
        self.play(self.get_zoomed_display_pop_out_animation(run_time=0.3))
        self.play(
            self.zoomed_display.animate.stretch(1.7, 0), self.camera.frame.animate.shift(UR), run_time=0.3
        )
        self.add(cloud := PointCloudDot(radius=0.2)).wait(0.2)
        self.remove(cloud).remove_foreground_mobjects(self.zoomed_camera.frame, self.zoomed_display)
        self.add(dot).play(dot.animate.shift(0.2 * DOWN), run_time=0.3)
        self.wait(0.2)
        self.add(Group(self.zoomed_display)).zoomed_camera.frame.scale(9).move_to(self.zoomed_display)
        self.wait(0.2)


class Solids(ThreeDScene):
    def construct(self):
        cube, shadow = Cube(), Dot(radius=0.3)
        self.set_camera_orientation(phi=1, theta=0.5)
        self.add(cube, Sphere(3 * RIGHT, resolution=(4, 3)))
        self.add_fixed_in_frame_mobjects(shadow)
        self.play(Rotate(cube, 1), run_time=0.4)
        self.move_camera(theta=1.5, frame_center=RIGHT, run_time=0.4)
        shadow.move_to(self.camera.project_point(2 * UR))
        self.camera.light_source.shift(20 * UP)
        self.begin_ambient_camera_rotation(1)
        self.play(cube.animate.set_color(RED), run_time=0.4)


class FixedSolids(ThreeDScene):
    def construct(self):
        label, ball = Square(0.5).shift(2 * OUT), Sphere(radius=0.5, resolution=(3, 3))
        self.set_camera_orientation(phi=1.2, theta=0.3, focal_distance=4)
        self.add(Line(9 * LEFT, 9 * RIGHT), photograph(), Cube().set_fill([RED, BLUE, GREEN]))
        self.add_fixed_orientation_mobjects(label)
        self.play(Create(ball.shift(2 * UP)), label.animate.shift(UP), run_time=0.5)
        self.move_camera(zoom=0.6, run_time=0.4)


class Sections(Scene):
    def construct(self):
        dot = Dot(radius=0.5)
        self.play(dot.animate.shift(UP), run_time=0.4)
        self.next_section("unseen", skip_animations=True)
        self.play(dot.animate.shift(RIGHT))
        self.wait()
        self.next_section("seen")
        self.play(dot.animate.shift(self.time * DOWN), run_time=0.6)


class NoPlay(Scene):
    def construct(self):
        self.add(Circle(fill_opacity=1))


class Empty(Scene):
    def construct(self):
        self.wait(0.3)


class Backgrounds(Scene):
    def construct(self):
        self.camera.background_color = DARK_BLUE
        self.play(Create(Circle()), run_time=0.4)
        self.camera.background_color = MAROON
        self.wait(0.3)
        self.camera.frame_width /= 2  # too late: Manim's fixed camera has settled on its view
        self.play(Create(Square()), run_time=0.4)


class _Outliner(Camera):
    def apply_fill(self, ctx, vmobject):
        ctx.set_antialias(cairo.Antialias.NONE)
        return self


class OwnCamera(Scene):
    def __init__(self):
        super().__init__(camera_class=_Outliner)

    def construct(self):
        self.play(GrowFromCenter(Circle(2, fill_opacity=1)), run_time=0.5)


class OwnRenderer(Scene):
    def __init__(self, **options):
        super().__init__(CairoRenderer(camera_class=MovingCamera), **options)
        self.add(Square())

    def construct(self):
        self.camera.frame.scale(0.5)
        self.play(Create(Circle()), run_time=0.5)


class Chance(Scene):
    def construct(self):
        dot = Dot([random.random(), np.random.random(), 0], 0.4)
        self.play(dot.animate.shift(random.random() * UP), run_time=0.4)
        dot.add_updater(lambda it, dt: it.shift(np.random.random() * LEFT))
        self.wait(0.5)


class FileVariables(Scene):
    def construct(self):
        self.play(SHARED_DOT.animate.shift(3 * SHARED_DICE.random() * RIGHT), run_time=5 * SECONDS_A_FRAME)
        self.play(SHARED_DOT.animate.shift(UP), run_time=0.3)


class Screenshot(Scene):
    def construct(self):
        self.play(Create(Circle(3, fill_opacity=1)), run_time=0.4)
        self.play(
            ImageMobject(self.camera.get_image()).scale_to_fit_height(2).animate.shift(UR), run_time=0.4
        )
        self.add(Square())
        self.renderer.update_frame(self)
        self.renderer.add_frame(self.renderer.get_frame()[::-1].copy(), 2)
        self.wait(0.2)


class TinyPlays(Scene):
    """Seeded edits of every kind, for long enough that marks settle and are disturbed again."""

    def construct(self):
        dice = random.Random(5)
        for _ in range(60):
            place = [dice.uniform(-7, 7), dice.uniform(-4, 4), 0]
            shown = [it for it in self.mobjects if isinstance(it, VMobject)]
            new = RegularPolygon(dice.randint(3, 6), fill_opacity=0.5, stroke_width=dice.choice([0, 4, 30]))
            if len(shown) < 4 or dice.random() < 0.4:
                self.play(FadeIn(new.move_to(place)), run_time=0.25)
            elif dice.random() < 0.5:
                self.play(dice.choice(shown).animate.move_to(place), run_time=0.25)
            else:
                dice.choice([self.remove, self.bring_to_front, self.bring_to_back])(dice.choice(shown))
                self.wait(0.2)


def row_of_squares():
    return VGroup(*[Square(1.5, fill_opacity=0.5) for _ in range(4)]).arrange()


def counting(function):
    """A function that gives a little more each time that it is called."""
    calls = itertools.count()
    return lambda *arguments: function(*arguments) + next(calls) / 50


class Finishes(Scene):
    """`.animate` finishes by calling its methods again, and leaves it to `interpolate(1)` to undo that."""

    def construct(self):
        row = row_of_squares()
        self.play(row.animate.shift(UP), lag_ratio=0.5)
        self.play(LaggedStart(*[it.animate(lag_ratio=0.3).rotate(0.4) for it in row]), run_time=0.5)
        self.play(row.animate(rate_func=there_and_back, lag_ratio=0.2).scale(0.5), run_time=0.5)
        again = LaggedStart(*map(Uncreate, row), lag_ratio=0.5, run_time=0.4)
        self.play(again)
        self.play(again)


class StatefulFunctions(Scene):
    def construct(self):
        row = row_of_squares()
        self.play(row.animate(rate_func=counting(linear), lag_ratio=0.3).shift(UP), run_time=0.5)
        self.play(Transform(row[0], Star(), path_func=counting(interpolate)), run_time=0.5)
        self.play(row.animate.shift(DOWN), rate_func=squish_rate_func(counting(smooth), 0, 1), run_time=0.5)
        self.play(AnimationGroup(Create(Circle(), rate_func=wraps(linear)(counting(linear)))), run_time=0.5)


class _Drifting(Square):
    def interpolate_color(self, *arguments):
        self.drift = vars(self).get("drift", 0) + 0.1
        return self.shift(self.drift * UP)


class _Swelling(Circle):
    def get_stroke_width(self, background=False):
        return 0 if background else 10 + 30 * self.clock()


class _Gappy(Circle):
    def get_subpath_split_indices_from_points(self, points, n_dims=3):
        return np.array([[0, 8], [16, 24]])


class _Hasty(Create):
    def get_sub_alpha(self, alpha, index, count):
        self.calls = vars(self).get("calls", 0) + 1
        return min(1, self.calls / 20)


class Subclassed(Scene):
    def construct(self):
        self.play(_Drifting().animate.shift(LEFT), _Hasty(row_of_squares()), run_time=0.5)
        self.clear().play(_Hasty(row_of_squares()), run_time=0.5)
        self.play(FadeIn(_Gappy(2)), run_time=0.3)
        dot, swelling = Dot(), _Swelling(3)
        swelling.clock = lambda: self.time
        self.clear().add(dot, swelling).play(dot.animate.shift(UP), run_time=0.5)


class Patched(Scene):
    def construct(self):
        square, bystander = Square(), Triangle()
        turn = Rotate(square, 1, run_time=0.4)
        turn.interpolate_submobject = lambda part, *_: part.shift(0.2 * RIGHT)
        self.play(turn)
        bystander.update = lambda dt, recursive=True: bystander.shift(dt * UP)
        self.add(bystander).play(square.animate.shift(DOWN), run_time=0.4)
        del bystander.update
        self.update_self = lambda dt: bystander.rotate(dt)
        self.play(square.animate.shift(LEFT), run_time=0.4)
        del self.update_self
        end = counting(float)
        with mock.patch.object(Create, "_get_bounds", lambda *_: (0, end(0.3))):
            self.play(Create(Circle(3)), run_time=0.4)
        self.camera.apply_stroke = lambda *_, **__: None
        self.play(square.animate.set_fill(RED, 1), run_time=0.3)


class EditsInPlace(Scene):
    def construct(self):
        dot = Dot(radius=0.5)
        self.play(FadeIn(dot), run_time=0.3)
        self.camera.background[:20] = 200, 0, 0, 255
        self.wait(0.2)

        def edit(it, dt):
            self.camera.background[:, : int(40 * self.time), 2] = 150
            it.points[:8] *= 1.1

        dot.add_updater(edit)
        self.wait(0.4)
        self.bring_to_back(Square()).wait(0.4)


class ReadsPixels(Scene):
    def construct(self):
        self.add(Square(2, fill_opacity=1))
        self.play(Dot(radius=1).animate.shift(3 * LEFT), run_time=0.4)
        self.next_section(skip_animations=True)
        self.play(FadeIn(Triangle(fill_opacity=1).shift(3 * RIGHT)))
        self.next_section()
        pixels = self.camera.pixel_array
        self.play(Dot().animate.shift(pixels[..., 0].mean() / 9 * UP), run_time=0.4)
        self.play(Dot().animate.shift(pixels[..., 1].mean() / 9 * DOWN), run_time=0.4)
        pixels[:30] = 99
        self.wait(0.2)


class ReadsPixelsWhilePlaying(Scene):
    def construct(self):
        self.add(Square(2, fill_opacity=1), gauge := Dot(radius=0.5))
        self.play(gauge.animate.shift(3 * LEFT), run_time=0.3)

        def read(it, alpha):
            if alpha:
                it.set_y(self.camera.pixel_array[..., 2].mean() / 4)

        self.play(UpdateFromAlphaFunc(gauge, read), GrowFromCenter(Circle(3, fill_opacity=0.2)), run_time=0.5)


class KeepsPixels(Scene):
    def __init__(self):
        super().__init__()
        self.pixels = self.camera.pixel_array

    def construct(self):
        self.play(FadeIn(Square(4, fill_opacity=1)), run_time=0.3)
        self.play(Dot().animate.shift(self.pixels[..., 0].mean() / 9 * UP), run_time=0.3)


class ChangesClasses(Scene):
    def construct(self):
        self.play(ChangeSpeed(Create(Star()), {0: 2, 1: 1}))
        Star.set_default(color=RED)
        Create.set_default(run_time=0.2)
        self.play(Create(Star().shift(UP)))


class _Slides(ImageMobject):
    def get_pixel_array(self):
        self.pixel_array = np.roll(self.pixel_array, 1, axis=1)
        return self.pixel_array


class StatefulPainting(Scene):
    def construct(self):
        self.play(FadeIn(dot := Dot()), run_time=0.2)
        self.add(_Slides(photograph().pixel_array).scale_to_fit_height(3))
        self.play(dot.animate.shift(UP), run_time=0.5)


class DropsTheStaticImage(Scene):
    def construct(self):
        self.add(square := Square(3, fill_opacity=1)).wait(0.2)
        square.shift(3 * LEFT)
        self.renderer.static_image = None
        self.renderer.update_frame(self)
        self.add(ImageMobject(self.renderer.get_frame()).scale_to_fit_height(2)).wait(0.2)


class RendersByHand(Scene):
    def construct(self):
        self.add(square := Square(3, fill_opacity=0.5)).wait(0.2)
        for _ in range(4):
            square.shift(LEFT)
            self.renderer.render(self, 0, self.mobjects)


class _Smearing(Camera):
    def reset(self):
        if not hasattr(self, "pixel_array"):
            super().reset()


class SwapsCamera(Scene):
    def construct(self):
        dot = Dot(radius=0.5)
        self.play(dot.animate.shift(UP), run_time=0.3)
        self.renderer.camera = _Smearing(background_color=MAROON)
        self.play(dot.animate.shift(4 * RIGHT), run_time=0.6)

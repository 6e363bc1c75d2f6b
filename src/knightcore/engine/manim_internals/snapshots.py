"""What a camera sees, as a snapshot: of marks where they are exact, and otherwise of the camera's pixels."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np
from manim import Camera, Mobject, MovingCamera, MultiCamera, ThreeDCamera, VMobject

from knightcore.engine.frame_painter import Mark, Snapshot
from knightcore.engine.manim_internals.cameras import (
    in_painting_order,
    insets_of,
    is_familiar,
    premultiplied,
    premultiply_alpha,
    remember_shading,
)
from knightcore.engine.manim_internals.families import nothing_moving
from knightcore.engine.manim_internals.marker import Marker
from knightcore.frames import Pixels
from knightcore.stage.mobjects import Converter
from knightcore.stage.shapes import Picture, Shape, flattened

_SHAPE_BYTES = 300  # a rough mean, since many are shared between frames


class Snapshots:
    """Takes them with one camera."""

    def __init__(self, camera: Camera, transparent: bool, full_repaint: bool) -> None:
        self._camera: Any = camera  # Manim declares its pixels to be 64-bit
        self._transparent = transparent
        self._is_flat = not isinstance(camera, ThreeDCamera)
        self._unit_pixels = camera.pixel_width / camera.frame_width
        self._marker = Marker(camera)
        self._inset_markers: dict[Camera, Marker] = {}
        self._background, self._ground = bytearray(), np.empty(0, np.uint8)
        self._own_byte_count = 0
        self._flattened: tuple[Snapshot | None, Pixels] = None, self._ground
        self.as_mobjects = Converter(camera)
        if not full_repaint:
            remember_shading(camera)
        if transparent:
            premultiply_alpha(camera)

    @property
    def byte_count(self) -> int:
        """About the memory that it would take to keep all that have been taken."""
        return self._own_byte_count + self._marker.byte_count

    def pass_over(self, mobjects: Sequence[Mobject]) -> None:
        """Leave the camera as painting the mobjects would, since later frames depend on it."""
        camera = self._camera
        if not self._is_flat:
            camera.reset_rotation_matrix()
        # A fixed camera keeps for ever the view that it had at its first stroke.
        is_undecided = not (isinstance(camera, MovingCamera) or camera.pixel_array_to_cairo_context)
        if is_undecided and any(isinstance(part, VMobject) for part in in_painting_order(mobjects, camera)):
            camera.get_cairo_context(camera.pixel_array)
        if insets := insets_of(camera):
            camera.update_sub_cameras()
            for inset in insets:
                unseen = () if camera.allow_cameras_to_capture_their_own_display else set(inset.get_family())
                self._paint_inset(inset.camera, [mobject for mobject in mobjects if mobject not in unseen])

    def of_background(self) -> Snapshot:
        """A scene may edit the background in place, so it is compared with a copy."""
        background = np.ascontiguousarray(self._camera.background, np.uint8)
        if self._background != background.data.cast("B"):  # a bytearray compares faster than NumPy does
            self._background = bytearray(background.data)
            copy = np.frombuffer(self._background, np.uint8).reshape(background.shape)
            self._ground = premultiplied(copy) if self._transparent else copy
            self._own_byte_count += background.nbytes
        return Snapshot(self._ground, (), self._unit_pixels)

    def of_pixels(self, pixels: Pixels) -> Snapshot:
        self._own_byte_count += pixels.nbytes
        return Snapshot(np.array(pixels, np.uint8, order="C"), (), self._unit_pixels)

    def of_mobjects(
        self, beneath: Snapshot, mobjects: Sequence[Mobject], changed: Iterable[Mobject] | None = None
    ) -> Snapshot:
        """If the last snapshot was of these mobjects, and only `changed` differ, no others are looked at."""
        if not self._is_flat:
            self._camera.reset_rotation_matrix()
        with nothing_moving():
            marks = self._marker.marks_after(changed) if changed is not None and self._is_flat else None
            if marks is None:
                marks = self._marker.marks(in_painting_order(mobjects, self._camera))
        return self._by_camera(beneath, mobjects) if marks is None else self._of_marks(beneath, marks)

    def of_picture(self, beneath: Snapshot, picture: Picture, by_camera: bool) -> Snapshot:
        items = flattened(picture)
        self._own_byte_count += _SHAPE_BYTES * len(items)
        marks: list[Mark] | None = None
        if self._is_flat and not by_camera:
            is_all_shapes = set(map(type, items)) <= {Shape}
            marks = (
                cast(list[Mark], items)
                if is_all_shapes
                else self._marker.marks(in_painting_order(items, self._camera))
            )
        return (
            self._by_camera(beneath, self.as_mobjects(items))
            if marks is None
            else self._of_marks(beneath, marks)
        )

    def _paint_inset(self, camera: Any, mobjects: list[Mobject]) -> None:
        marks = None
        if is_familiar(camera) and not isinstance(camera, MultiCamera):
            marker = self._inset_markers.setdefault(camera, Marker(camera))
            marks = marker.marks(in_painting_order(mobjects, camera))
        if marks is None:
            camera.capture_mobjects(mobjects)
        else:
            camera.pixel_array[:] = Snapshot(camera.pixel_array, marks).painted()

    def _of_marks(self, beneath: Snapshot, marks: list[Mark]) -> Snapshot:
        self._own_byte_count += 8 * (len(beneath.marks) + len(marks))
        return beneath._replace(marks=[*beneath.marks, *marks])

    def _by_camera(self, beneath: Snapshot, mobjects: Sequence[Mobject]) -> Snapshot:
        if beneath is not self._flattened[0]:  # the same one lies beneath a whole play
            self._flattened = beneath, beneath.painted() if beneath.marks else beneath.ground
        self._camera.set_frame_to_background(self._flattened[1])
        is_zoomed = insets_of(self._camera) and is_familiar(self._camera)  # its insets have been painted
        (Camera if is_zoomed else type(self._camera)).capture_mobjects(self._camera, mobjects)
        return self.of_pixels(self._camera.pixel_array)

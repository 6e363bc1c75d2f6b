"""The page's controls, from the options that a scene declares, and the way back from their values."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from knightcore.errors import InputError
from knightcore.frames import Size
from knightcore.jobs.figures import Figure
from knightcore.jobs.planning import useless_options
from knightcore.jobs.render_options import OUTPUT_OPTIONS
from knightcore.jobs.subjects import Subject
from knightcore.preview.messages import NOT_PREVIEWED, Control, Options
from knightcore.puzzles import Option
from knightcore.puzzles.options import departures

_ASPECTS = ("16:9", "1:1", "4:5", "9:16")
_SECTIONS = ("Scene", "Export", "Look", "Puzzle", "Film", "Output")
_SECTION_BY_OPTION = {"format": "Export"} | dict.fromkeys(
    ("quality", "theme", "cut", "bare", "language"), "Look"
)
"""The options that are set most, and so are not left in the section of their declaration."""
_LABELS = {"fps": "frame rate"}
_HINTS = {
    "S": "seconds",
    "N": "a number",
    "TEXT": "your words",
    "BYTES": "no limit",
    "VALUE": "",
    "WxH": "WxH",
}


def controls_of(subject: Subject, at_launch: Options, figure: Figure | None) -> tuple[Control, ...]:
    """With no `figure`, because the options make no sense, the defaults are the declared ones."""
    controls = [*_own_controls(subject, figure)]
    defaults = _defaults(figure) if figure else {}
    for option in _previewed_options(subject):
        control = _control(
            option, subject, defaults.get(option.name, _text(option, option.default)), at_launch
        )
        if option.name != "output" and (control.choices or not control.names_file):
            controls.append(control)
    return tuple(sorted(controls, key=lambda control: _SECTIONS.index(control.section)))


def declared_options(subject: Subject, options: Options, is_launch: bool) -> dict[str, object]:
    """The options as `plan` takes them. After the launch, those of another scene are passed over."""
    declared = {option.name: option for option in _previewed_options(subject)}
    if is_launch and "beat" in options.keys() - declared.keys():
        raise InputError(f"--beat does not apply to a preview of {subject.name}; loop a section on the page")
    return {
        name: _as_listed(declared[name], value) if name in declared else value
        for name, value in options.items()
        if name in declared or (is_launch and name not in ("class", "aspect"))
    }


def aspect_of(size: Size) -> str:
    """Its proportions, such as 16:9. Whole pixels may miss a usual one by a little."""
    ratio = Fraction(*size)
    usual = (each for each in _ASPECTS if abs(Fraction(each.replace(":", "/")) / ratio - 1) < 0.01)
    return next(usual, f"{ratio.numerator}:{ratio.denominator}")


def in_aspect(size: Size, aspect: object) -> Size:
    """A size of those proportions, with the same short side."""
    if not (sides := re.fullmatch(r"([1-9]\d{0,3}):([1-9]\d{0,3})", str(aspect))):
        raise InputError(f"--aspect: {aspect!r} is not a shape such as 16:9")
    shape = Size(int(sides[1]), int(sides[2]))
    return shape.scaled(Fraction(min(size), min(shape)))


def _previewed_options(subject: Subject) -> list[Option]:
    """Only a render can cut a plain scene down to its sections."""
    left_out = NOT_PREVIEWED if subject.is_film else (*NOT_PREVIEWED, "beat")
    return [option for option in subject.options if option.name not in left_out]


def _own_controls(subject: Subject, figure: Figure | None) -> Iterator[Control]:
    if len(subject.scene_names) > 1:
        choices = _choices(subject.scene_names)
        yield Control(
            "class", "scene", "Scene", "choice", "The scenes of this file.", choices, subject.class_name
        )
    aspect = aspect_of(figure.canvas.size) if figure else ""
    yield Control(
        "aspect", "shape", "Look", "choice", "The picture's proportions.", _choices(_ASPECTS), aspect
    )


def _control(option: Option, subject: Subject, default: str, at_launch: Options) -> Control:
    name = option.name
    is_puzzles = any(name == each.name for each in subject.puzzle_options)
    section = (
        "Puzzle"
        if is_puzzles
        else _SECTION_BY_OPTION.get(name, "Output" if option in OUTPUT_OPTIONS else "Film")
    )
    control = Control(
        name,
        _LABELS.get(name, name.replace("-", " ")),
        section,
        "text",
        f"--{name}: {option.help}",
        default=default,
    )
    if option.is_switch:  # no option can turn off what a film's own result has on
        return replace(control, kind="switch", is_fixed=bool(default))
    if name == "beat":
        return replace(control, kind="toggles", choices=_choices(subject.beats))
    control = replace(
        control, takes_many=option.repeats or bool(option.compares), names_file=option.names_file
    )
    choices = tuple(zip(option.choices, option.choice_labels or option.choices, strict=True))
    if option.names_file:
        given = at_launch.get(name, [])
        files = [
            text for text in (given if isinstance(given, list) else [str(given)]) if _is_file(option, text)
        ]
        choices += tuple((file, Path(file).name) for file in files)
    if choices:
        return replace(control, kind="choice", choices=choices)
    hint = _HINTS.get(option.metavar, option.metavar.lower())
    return replace(control, choices=_choices(option.suggestions), hint=hint)


def _choices(values: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """Each value is its own label."""
    return tuple((value, value) for value in values)


def _is_file(option: Option, text: str) -> bool:
    return text.lower() not in map(str.lower, option.choices)


def _defaults(figure: Figure) -> dict[str, str]:
    """What each option comes to if it is left alone beside the others."""
    subject, canvas = figure.subject, figure.canvas
    values = {"cut": figure.cut, "format": canvas.format.name, "size": canvas.size, "fps": canvas.fps}
    defaults = {name: str(value or "") for name, value in values.items()}
    declared = {option.name: option.default for option in OUTPUT_OPTIONS if option.default is not None}
    defaults |= {name: "" for name, _ in useless_options(subject, declared | figure.chosen)}
    if not subject.puzzle:
        return defaults
    try:
        question = figure.full_question
    except Exception:  # default_result may need a whole scene, and its faults are told when that runs
        return defaults | {option.name: "" for option in subject.puzzle_options}
    options = subject.puzzle.film_options(question)
    moved = departures(options, question)
    for option in options:
        default = None if moved.keys() & {*option.default_depends_on} else option.default
        is_files_own = option.name in question and option.name not in figure.question
        defaults[option.name] = _text(option, question[option.name] if is_files_own else default)
    return defaults


def _text(option: Option, value: object) -> str:
    return "" if value is None or value is False else ", ".join(option.texts(value))


def _as_listed(option: Option, value: object) -> object:
    """A field may list several values as its placeholder does, where it cannot be read as one."""

    def parts(text: object) -> list[object]:
        with suppress(InputError):
            option.checked(text)
            return [text]
        return [*text.split(", ")] if isinstance(text, str) else [text]

    if not (option.compares or option.repeats) or option.names_file:
        return value
    return [part for text in (value if isinstance(value, list) else [value]) for part in parts(text)]

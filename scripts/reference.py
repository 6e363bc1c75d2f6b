"""Writes docs/reference.md from the source's signatures and docstrings. `make manual` runs it.

Signatures are read from the syntax tree, so that types keep the short names under which they were written.
"""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
WIDTH = 110
INDENT = "    "

HEAD = """\
# Reference

The signatures of [`knightcore`](#knightcore), [`knightcore.mobjects`](#knightcoremobjects) and
[`knightcore.stage`](#knightcorestage). `make manual` writes this page from the source.

A name after a dot is an attribute or a method of the class above it. A class that shows no constructor is
a dataclass of the fields that come first, or is made for you. Mobjects have all of Manim's methods too.
"""
INTRODUCTIONS = {
    "knightcore": "[The Python API](python.md) and [a puzzle of your own](puzzles.md) show these in use.",
    "knightcore.mobjects": "[A scene of your own](mobjects.md) shows each of these with its picture.",
    "knightcore.stage": "[The parts of a film](stage.md) shows them, and says what their arguments can be.",
}

# Members that have no underscore only because our other modules call them.
INTERNAL = {
    "Armies": "rules",
    "ArrowMobject": "__init__",
    "BoardTrail": "line_width ramp_step seen_in",
    "Chessboard": "view_of ground",
    "Film": "__init__ beat_names timeline notes_for_user",
    "Follow": "show inputs go_to",
    "HeatMap": "spelled fitting_size widest size is_written fits",
    "HeatMapMobject": "__init__",
    "Leap": "show inputs go_to",
    "markings": "piece_size rays",
    "Option": "default_depends_on choice_labels letter aliases repeats takes_objects pair_text is_switch "
    "takes_many names_file checked texts",
    "PieceMobject": "__init__",
    "Puzzle": "cases keywords results film_question film_options film_results case_of amended report "
    "comparison result_type may_have_path",
    "Raster": "is_recordable faded paint",
    "Shot": "least_seconds",
    "SquareMobject": "__init__",
    "Tour": "of parse",
    "Trail": "ramp_step",
    "TrailMobject": "__init__ shares",
    "View": "shows_each clipped_boxes clipped_segments",
}
PUBLIC_SPECIALS = {"__init__", "__getitem__", "__call__"}


def definition_of(thing: object) -> ast.stmt:
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def parameters_of(function: ast.FunctionDef) -> Iterator[str]:
    def written(parameter: ast.arg, default: ast.expr | None = None) -> str:
        return ast.unparse(parameter) + (f" = {ast.unparse(default)}" if default else "")

    given = function.args
    positional = given.posonlyargs + given.args
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults
    for parameter, default in zip(positional, defaults, strict=True):
        if parameter.arg not in ("self", "cls"):
            yield written(parameter, default)
    if given.vararg or given.kwonlyargs:
        yield "*" + (written(given.vararg) if given.vararg else "")
    yield from map(written, given.kwonlyargs, given.kw_defaults)
    if given.kwarg:
        yield "**" + written(given.kwarg)


def signature(name: str, function: ast.FunctionDef) -> list[str]:
    returns = ast.unparse(function.returns)
    if any(ast.unparse(decorator).endswith("property") for decorator in function.decorator_list):
        return [f"{name}: {returns}"]
    parameters, ending = list(parameters_of(function)), "" if returns == "None" else f" -> {returns}"
    if len(line := f"{name}({', '.join(parameters)}){ending}") <= WIDTH:
        return [line]
    rows = [INDENT + parameters[0] + ","]
    for parameter in parameters[1:]:
        if len(longer := f"{rows[-1]} {parameter},") <= WIDTH:
            rows[-1] = longer
        else:
            rows.append(f"{INDENT}{parameter},")
    return [f"{name}(", *rows, f"){ending}"]


def remark(docstring: str | None) -> list[str]:
    return [f"{INDENT}# {line}" for line in (docstring or "").splitlines() if line]


def is_listed(owner: str, name: str) -> bool:
    return name not in INTERNAL.get(owner, "").split() and (name in PUBLIC_SPECIALS or name[0] != "_")


def is_manims(kind: type, name: str) -> bool:
    """Whether the member only overrides one that Manim's own manual describes."""
    bases = (base for base in kind.__mro__ if base.__module__.startswith("manim"))
    return name not in (*PUBLIC_SPECIALS, "construct") and any(name in vars(base) for base in bases)


def docstring_after(body: list[ast.stmt], place: int) -> str | None:
    return ast.get_docstring(ast.Module(body[place + 1 :], []))


def members_of(kind: type) -> Iterator[str]:
    """A class's constructor, fields and methods, with those of its bases that are ours."""
    members = {}
    for owner in (base for base in kind.__mro__ if base.__module__.startswith("knightcore")):
        body = definition_of(owner).body
        for place, node in enumerate(body):
            if isinstance(node, ast.AnnAssign | ast.Assign):
                field = ast.unparse(node)
                lines = [f".{field}", *remark(docstring_after(body, place))]
                members.setdefault(field.split()[0].rstrip(":"), lines)
            elif isinstance(node, ast.FunctionDef):
                is_on_class = {"classmethod", "staticmethod"} & set(map(ast.unparse, node.decorator_list))
                called = f"{kind.__name__ if is_on_class else ''}.{node.name}"
                lines = signature(kind.__name__ if node.name == "__init__" else called, node)
                members.setdefault(node.name, lines + remark(ast.get_docstring(node)))
    for name, lines in members.items():
        if is_listed(kind.__name__, name) and not is_manims(kind, name):
            yield from lines


def entry(name: str, thing: object) -> Iterator[str]:
    """The paragraphs on a class, a function, or each function of a module."""
    if isinstance(thing, ModuleType):
        for inner, member in vars(thing).items():
            if is_listed(name, inner) and getattr(member, "__module__", "") == thing.__name__:
                yield from entry(f"{name}.{inner}", member)
    elif inspect.isclass(thing) or inspect.isroutine(thing):
        node = definition_of(thing)
        yield f"### `{name}`"
        if docstring := ast.get_docstring(node):
            yield docstring
        if lines := list(members_of(thing)) if inspect.isclass(thing) else signature(name, node):
            yield "\n".join(["```py", *lines, "```"])


def page() -> str:
    parts = [HEAD.strip()]
    for name, introduction in INTRODUCTIONS.items():
        package = import_module(name)
        parts += [f"## {name}", introduction]
        for each in sorted(package.__all__, key=str.lower):
            parts += entry(each, getattr(package, each))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")

"""The examples: documents in resources/examples, and in the folders of a course."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hatmatrix.document import Document
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import SUFFIX, read_bytes
from hatmatrix.notation import Course

_BY_COURSE = {
    Course.STATISTICS: (
        *("first-line", "mean", "through-origin", "parabola", "bare-matrix", "two-predictors"),
        *("perfect-fit", "dependent-columns", "two-groups", "three-groups", "dummy-trap"),
        *(
            "sign-flip",
            "high-leverage",
            "outlier",
            "anscombe-1",
            "anscombe-2",
            "anscombe-3",
            "anscombe-4",
        ),
        *("weighted", "ridge", "duke-forest"),
    ),
    Course.LINEAR_ALGEBRA: (
        *("onto-a-plane", "onto-a-line", "solvable", "orthogonal-columns", "orthonormal-columns"),
        *("many-solutions", "line-as-a-system", "parabola-as-a-system"),
        *("slanted-columns", "no-solution", "four-subspaces", "circle-to-ellipse"),
        "nearly-parallel",
    ),
}
"""In the order of the menu."""

NAMES = tuple(name for names in _BY_COURSE.values() for name in names)
OPENING = {course: names[0] for course, names in _BY_COURSE.items()}
"""What the window opens with."""


class Example(NamedTuple):
    """An entry in the Examples menu."""

    name: str
    title: str


def examples(course: Course | None = None) -> list[Example]:
    """The built-in ones, then the lab's own. The self-test names any that cannot be read."""
    import json

    from hatmatrix.files.saved import decode

    built_in = _BY_COURSE[course] if course else NAMES
    found = [Example(name, json.loads(_read(name))["title"]) for name in built_in]
    for name, path in course_files().items():
        with suppress(UserError):
            found.append(Example(name, decode(read_bytes(path), path.name).title or path.stem))
    return found


def load_example(name: str) -> Document:
    from hatmatrix.files.saved import decode

    if name in NAMES:
        return decode(_read(name), name)
    course = course_files()
    if name not in course:
        known = ", ".join([*NAMES, *course])
        raise UserError(f"There is no example named {quoted(name)}. Try {known}.")
    return decode(read_bytes(course[name]), course[name].name)


def is_remark(note: str) -> bool:
    """Whether it is what a built-in example says of its own numbers, and no credit for data."""
    import json

    return note in (json.loads(_read(name))["note"] for name in NAMES if name != "duke-forest")


def course_files() -> dict[str, Path]:
    """By name. Lessons refer to the built-in examples, so a course cannot take their names."""
    from platformdirs import site_data_dir

    shared = site_data_dir("hatmatrix", appauthor=False, multipath=True).split(os.pathsep)
    chosen = filter(None, os.getenv("HATMATRIX_EXAMPLES", "").split(os.pathsep))
    found: dict[str, Path] = {}
    for folder in [*map(Path, chosen), *(Path(place, "examples") for place in shared)]:
        with suppress(OSError):
            for path in sorted(folder.glob(f"[!.]*{SUFFIX}")):
                found.setdefault(f"course-{path.stem}" if path.stem in NAMES else path.stem, path)
    return found


def _read(name: str) -> bytes:
    from importlib.resources import files

    return (files("hatmatrix.resources") / "examples" / f"{name}{SUFFIX}").read_bytes()

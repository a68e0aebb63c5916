"""The course and its notation. They belong to the document, so a choice is an edit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from qtpy.QtCore import QObject

from hatmatrix.document import Document
from hatmatrix.files import Loaded, load_example
from hatmatrix.files.examples import OPENING
from hatmatrix.notation import PRESETS, Course, Notation
from hatmatrix.ui.core.commands import Command, Entry, MenuName, Submenu
from hatmatrix.ui.stage import Stage

COURSE_TITLES = {Course.STATISTICS: "Statistics", Course.LINEAR_ALGEBRA: "Linear algebra"}
_PRESET_TITLES = {
    "statistics": "Usual letters:  {y} = {X}{beta} + {epsilon}, with {yhat}, {e} and {H}",
    "kutner": "Kutner’s letters:  {X}{T}, {y}, {betahat}",
}


class Courses(QObject):
    """Switches between the courses, each of which keeps the notation that it last had."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._workspace, self._filing = stage.workspace, stage.filing
        self._notations = {course: PRESETS[course] for course in Course}
        stage.menus.add(
            MenuName.VIEW,
            *(
                Command(title, partial(self.choose, course), checked=partial(self._is_in, course))
                for course, title in COURSE_TITLES.items()
            ),
            Submenu("Notation", self._entries),
        )

    def choose(self, course: Course) -> None:
        if not self._is_in(course):
            self._notations[self._workspace.notation.course] = self._workspace.notation
            self.write_in(self._notations[course])

    def write_in(self, notation: Notation) -> None:
        """An opening example that nobody has touched gives way to the new course's first."""
        if notation.course is not self._workspace.notation.course and self._shows_the_opening():
            example = replace(load_example(OPENING[notation.course]), notation=notation)
            self._filing.adopt(Loaded(example), keep_notation=False)
        else:
            self._workspace.finish_typing()
            self._workspace.edit(_written_in, notation)

    def _shows_the_opening(self) -> bool:
        document, course = self._workspace.latest, self._workspace.notation.course
        if self._filing.path or self._workspace.history.can_redo:
            return False
        return document == replace(load_example(OPENING[course]), notation=document.notation)

    def _is_in(self, course: Course) -> bool:
        return self._workspace.notation.course is course

    def _entries(self) -> Iterator[Entry]:
        now = self._workspace.notation

        def choice(title: str, notation: Notation, chosen: bool) -> Command:
            return Command(title, partial(self.write_in, notation), checked=lambda: chosen)

        def variant(template: str, notation: Notation) -> Command:
            title = notation.say(template).replace("(", "").replace(")", "")
            return choice(title, notation, notation == now)

        yield from (variant("Transpose:  {X}{T}", replace(now, transpose=m)) for m in ("T", "′"))
        if now.course is Course.LINEAR_ALGEBRA:
            return
        yield None
        for name, title in _PRESET_TITLES.items():
            yield choice(PRESETS[name].say(title), PRESETS[name], now.letters == name)
        yield None
        yield from (variant("Response:  {y}", replace(now, response=y)) for y in "yY")
        yield None
        for name in ("SSE", "SSR", "RSS"):
            yield variant("Sum of squared residuals:  {SSE}", replace(now, sse=name))
        yield None
        yield from (variant("{X} has {p} columns", replace(now, columns=p)) for p in ("p", "p+1"))


def _written_in(document: Document, notation: Notation) -> Document:
    if document.is_assignment:
        from hatmatrix.homework.drafts import reworded

        return reworded(document, notation)
    from hatmatrix.practice import in_notation

    return in_notation(document, notation)

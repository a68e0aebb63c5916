"""Which of an assignment's problems is on show, and adding, moving and removing them."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from qtpy.QtWidgets import QFileDialog, QWidget

from hatmatrix.document import Document, setting
from hatmatrix.document.problems import problems_of, turn_to
from hatmatrix.files import examples, load, load_example
from hatmatrix.homework.drafts import as_problem, reworded
from hatmatrix.notation import Notation
from hatmatrix.practice import (
    KINDS,
    Problem,
    Skill,
    make_problem,
    make_skill_problem,
    units_of,
)
from hatmatrix.ui.core.commands import Command, Entry, Submenu
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.features.homework.controls import row_of
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.buttons import FlatButton

_LONGEST_TITLE = 50


class ProblemBar(QWidget):
    """Two menus: the problems, and where another can come from."""

    def __init__(self, stage: Stage, parent: QWidget) -> None:
        super().__init__(parent)
        self._stage, self._workspace = stage, stage.workspace
        self.chooser = FlatButton(self._workspace, "", self)
        self.chooser.offer(self._problems)
        self.add_button = FlatButton(self._workspace, "Add a problem", self)
        self.add_button.offer(self._sources)
        row = row_of(self.chooser, self.add_button)
        row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(row)

    def follow(self) -> None:
        document = self._workspace.document
        count = 1 + len(document.other_problems)
        self.chooser.setText(f"Problem {setting.cover_of(document).position + 1} of {count}")
        self.chooser.setVisible(count > 1)

    def _problems(self) -> Iterator[Entry]:
        document = self._workspace.document
        problems, now = problems_of(document), setting.cover_of(document).position
        for k, problem in enumerate(problems):
            turn = partial(self._edit, partial(turn_to, position=k))
            title = f"{k + 1}. {problem.title[:_LONGEST_TITLE]}"
            yield Command(title, turn, checked=partial(bool, k == now))
        yield None
        for title, step in (("Move it earlier", -1), ("Move it later", 1)):
            move = partial(self._edit, partial(setting.move_problem, places=step))
            yield Command(title, move, enabled=partial(bool, 0 <= now + step < len(problems)))
        yield Command("Remove it", partial(self._edit, setting.remove_problem))

    def _sources(self) -> Iterator[Entry]:
        yield Command("On these data", partial(self._edit, _with_the_same_data))
        yield Submenu("From an example", self._examples)
        yield Command("From a file…", self._choose_file)
        yield None
        yield Submenu("Generated, for a skill", self._units)
        yield Submenu("Generated, with the nine steps", self._kinds)

    def _examples(self) -> Iterator[Entry]:
        for name, title in examples(self._workspace.notation.course):
            yield Command(title, partial(self._add, partial(load_example, name)))

    def _units(self) -> Iterator[Entry]:
        for title, skills in units_of(self._workspace.notation.course).items():
            yield Submenu(title, partial(self._skills, skills))

    def _skills(self, skills: Sequence[Skill]) -> Iterator[Entry]:
        for skill in skills:
            generate = partial(self._generate, make_skill_problem, skill.name)
            yield Command(legible(skill.title.say(self._workspace.notation)), generate)

    def _kinds(self) -> Iterator[Entry]:
        for name, kind in KINDS.items():
            generate = partial(self._generate, make_problem, name)
            yield Command(kind.title.say(self._workspace.notation), generate)

    def _generate(self, make: Callable[[str, int, Notation], Problem], name: str) -> None:
        seed, notation = 1 + secrets.randbelow(9999), self._workspace.notation
        self._add(lambda: make(name, seed, notation).document)

    def _choose_file(self) -> None:
        start = str(self._stage.filing.folder)
        if chosen := QFileDialog.getOpenFileName(self, "Add a problem from a file", start)[0]:
            self._add(lambda: load(Path(chosen)).document)

    def _add(self, make: Callable[[], Document]) -> None:
        job = Job(title="Adding the problem…", work=make, done=self._append, yields_to_edits=True)
        self._workspace.finish_typing()
        self._workspace.jobs.start(job)

    def _append(self, document: Document) -> None:
        notation = self._workspace.notation
        problems = [reworded(as_problem(each), notation) for each in problems_of(document)]
        self._edit(partial(setting.add_problems, problems=problems))

    def _edit(self, change: Callable[[Document], Document]) -> None:
        self._workspace.finish_typing()
        self._workspace.edit(change)


def _with_the_same_data(document: Document) -> Document:
    copy = replace(document, note="", tasks=(), answers={}, hints_used={}, calculator=(), proofs=())
    return setting.add_problems(document, [copy])

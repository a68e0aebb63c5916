"""A lesson's steps, all at once or one at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from qtpy.QtCore import Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QCheckBox, QPushButton, QSizePolicy, QToolButton

from hatmatrix.lessons import CHECKS, LESSONS, Lesson, Obstacle, Step
from hatmatrix.regression import Fit
from hatmatrix.ui.core.pane import Pane, chooser
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.derivation.next_line import NextLine
from hatmatrix.ui.mathview.page import Block, Page

_KEY = Block("key", prose=(CHECKS,))


class DerivationPane(Pane):
    def __init__(self, workspace: Workspace, open_example: Callable[[str], object]) -> None:
        super().__init__(workspace, "derivation")
        self._open_example = open_example
        self.revealed: int | None = None
        """How many steps are showing, or None for all of them."""
        self._laid_out: tuple[object, list[Block]] = None, []

        self.lessons = chooser(self, "Lesson")
        self.lessons.addItems([lesson.title for lesson in LESSONS.values()])
        self.lessons.setMaxVisibleItems(len(LESSONS))
        self.lessons.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.lessons.currentIndexChanged.connect(self._begin_lesson)
        self.shapes = QCheckBox("Shapes", self)
        self.shapes.setToolTip("Write each matrix's dimensions under it")
        self.shapes.toggled.connect(self.refresh)
        self.back_button = self._button("◀", "Take back the last step (Alt+Left)", self.back)
        self.next_button = self._button(
            "Next ▶", "Reveal one step at a time (Alt+Right)", self.next
        )
        self.all_button = self._button("All", "Show every step", self.show_all)
        self.add_controls(
            self.lessons, self.back_button, self.next_button, self.all_button, self.shapes
        )
        self.page = Page(workspace, self)
        self.page.setAccessibleName("Steps")
        self.page.installEventFilter(self)
        self.column.addWidget(self.page, 1)
        self.next_line = NextLine(self)
        self.next_line.changed.connect(self._show_the_end)
        self.next_line.passed.connect(self.next)
        self._writing_bar = self.add_controls(self.next_line)
        self.example_button = QPushButton("Open an example where it applies", self)
        self.example_button.clicked.connect(self._show_example)
        self._example_bar = self.add_controls(None, self.example_button, None)
        self.setFocusProxy(self.page)

    @property
    def lesson(self) -> Lesson:
        return list(LESSONS.values())[self.lessons.currentIndex()]

    @property
    def steps(self) -> Sequence[Step]:
        """None while results are hidden, since even a reason may give the rank or a pivot away."""
        fit = self._fit
        return self.lesson.steps(fit) if fit and not self._obstacle else ()

    def next(self) -> None:
        """From the whole derivation, this starts again at the first step."""
        self._reveal(1 if self.revealed is None else self.revealed + 1)

    def back(self) -> None:
        self._reveal((self.revealed or len(self.steps)) - 1)

    def show_all(self) -> None:
        self.revealed = None
        self.workspace.set_view(focus=())
        self.refresh()

    def write(self) -> None:
        """Go on to the first step that can be typed, and put the cursor there."""
        from hatmatrix.practice.next_line import challenge

        steps = self.steps
        starts = range(self.revealed or 1, len(steps))
        count = next((k for k in starts if challenge(steps, k)), None)
        if count is None:
            spent = "No more steps of this lesson can be typed. Try another."
            self.workspace.noticed.emit(self.workspace.obstacle or spent)
            return
        self._reveal(count)
        self.next_line.setFocus()

    def redraw(self) -> None:
        steps, obstacle = self.steps, self._obstacle
        writing = self.revealed is not None and not self.workspace.view.presenting
        if steps and self.revealed is not None and writing:
            self.next_line.ask_for(steps, self.revealed, self.workspace.notation)
            self.page.show_blocks([*self._blocks(steps[: self.revealed]), *self.next_line.prompt()])
        elif steps:
            key = [] if self.revealed else [_KEY]
            self.page.show_blocks([*key, *self._blocks(steps[: self.revealed])])
        else:
            self.page.show_message(obstacle.reason if obstacle else self.workspace.obstacle)
        self._example_bar.setVisible(obstacle is not None)
        self.all_button.setEnabled(self.revealed is not None)
        self.back_button.setEnabled(bool(steps) and self.revealed != 1)
        self.next_button.setEnabled((self.revealed or 0) < len(steps))
        self._writing_bar.setVisible(bool(steps) and writing)

    def eventFilter(self, watched: object, event: object) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QKeyEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Space, Qt.Key.Key_PageDown):
                self.next()
                return True
            if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Backspace, Qt.Key.Key_PageUp):
                self.back()
                return True
        return False

    @property
    def _obstacle(self) -> Obstacle | None:
        return self.lesson.obstacle(self._fit) if self._fit else None

    @property
    def _fit(self) -> Fit | None:
        return None if self.workspace.view.concealed else self.workspace.fit

    def _blocks(self, steps: Sequence[Step]) -> list[Block]:
        inputs = list(steps), self.shapes.isChecked()
        if inputs != self._laid_out[0]:
            blocks = (_blocks_of(step, k, inputs[1]) for k, step in enumerate(steps, 1))
            self._laid_out = inputs, list(chain.from_iterable(blocks))
        return self._laid_out[1]

    def _reveal(self, count: int) -> None:
        if steps := self.steps:
            self.revealed = max(1, min(count, len(steps)))
            self.workspace.set_view(focus=steps[self.revealed - 1].focus)
            self._show_the_end()

    def _show_the_end(self) -> None:
        self.refresh()
        self.page.scroll_to_end()

    def _begin_lesson(self) -> None:
        self.workspace.set_view(lesson=self.lesson.name)
        self.page.scroll_to_top()
        if self.revealed is not None:
            self._reveal(1)
        self.refresh()

    def _show_example(self) -> None:
        if self._obstacle:
            self._open_example(self._obstacle.example)

    def _button(self, text: str, tip: str, slot: Callable[[], None]) -> QToolButton:
        button = QToolButton(self)
        button.setText(text)
        button.setToolTip(tip)
        button.setAccessibleName(tip)
        button.clicked.connect(slot)
        return button


def _blocks_of(step: Step, number: int, shapes: bool) -> Iterator[Block]:
    yield Block((number, "reason"), (), step.reason, step.heading, number, source=step)
    mathematics = partial(Block, indented=True, shapes=shapes or step.shapes, source=step)
    if step.general:
        yield mathematics((number, "general"), step.general)
    if step.numbers:
        yield mathematics((number, "numbers"), step.numbers, boxed=True)

"""A lesson as an outline that unfolds, or one step at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from qtpy.QtGui import QResizeEvent
from qtpy.QtWidgets import QWidget

from hatmatrix.lessons import Derivation, Lesson, derivation, lesson_in, lessons_of, syllabus
from hatmatrix.lessons.phrases import say
from hatmatrix.notation import counted
from hatmatrix.ui.core.commands import Command, Entry, Submenu
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.derivation.blocks import headline_blocks, step_blocks
from hatmatrix.ui.features.derivation.outline_page import OutlinePage
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.widgets.buttons import FlatButton

if TYPE_CHECKING:
    from hatmatrix.ui.features.derivation.next_line import NextLine

_WITHOUT_Y = Block(
    "without y", prose=say("Until you type {y}, the numbers are those of {X} alone.")
)
_ROOMY = "0" * 64
"""In a pane as wide as this text, every button fits beside the lesson's title."""


class DerivationPane(Pane):
    """The lesson on show. It knows only how far the reader has unfolded it, or stepped."""

    def __init__(self, workspace: Workspace, open_example: Callable[[str], object]) -> None:
        super().__init__(workspace, "derivation")
        self._open_example = open_example
        self.revealed: int | None = None
        """How many steps have been reached, or None for the outline."""
        self.checks, self.shapes = True, False
        self._unfolded: defaultdict[Lesson, set[int]] = defaultdict(set)
        """The places of the sections that the reader has opened."""
        self._laid_out_narrow = False
        self._offered_in: object = None
        self._presenting = False
        self._steps_for_presenting = False

        self.step_button = self._button("Step through", "One step at a time (Alt+Right)", self.next)
        self.write_button = self._button(
            "Try it myself", "Write each next line yourself (Ctrl+Shift+W)", self.write
        )
        self.back_button = self._button("Back", "Take back the last step (Alt+Left)", self.back)
        self.next_button = self._button("Next", "Reveal the next step (Alt+Right)", self.next)
        self.outline_button = self._button("Outline", "Show every result", self.show_outline)
        self.options_button = FlatButton(workspace, "Show", self)
        self.options_button.setAccessibleName("What the lesson shows")
        self.options_button.offer(self.options)
        self.add_header_controls(self.options_button)
        self.page = OutlinePage(workspace, self)
        self.page.setAccessibleName("Steps")
        self.page.folded.connect(self._fold)
        self.page.stepped.connect(lambda way: self.next() if way > 0 else self.back())
        self.page.example_button.clicked.connect(self._show_example)
        self.page.next_lesson_button.clicked.connect(lambda: self.choose(self._following.name))
        self.column.addWidget(self.page, 1)
        self._writing_bar: QWidget | None = None
        self.setFocusProxy(self.page)
        workspace.changing.connect(self._follow_view)
        self._follow_view()

    @cached_property
    def next_line(self) -> "NextLine":
        """It is made when it is first needed, because it loads the language."""
        from hatmatrix.ui.features.derivation.next_line import NextLine

        field = NextLine(self)
        field.changed.connect(self._show_the_end)
        field.passed.connect(self.next)
        self._writing_bar = self.add_controls(field)
        return field

    @property
    def lesson(self) -> Lesson:
        return lesson_in(self.workspace.notation.course, self.workspace.view.lesson)

    @property
    def derivation(self) -> Derivation:
        """Empty while results are hidden, since even a reason may give the rank or a pivot away."""
        fit = self.workspace.columns_fit
        if fit is None or self.workspace.view.concealed:
            return Derivation()
        lesson = self.workspace.as_set(self.lesson)
        return self.result(derivation, fit, lesson, fit is self.workspace.fit)

    def heading(self) -> str:
        return self.lesson.title

    def alternatives(self) -> Iterator[Entry]:
        """All the lessons would not fit a small screen, so only the present group lies open."""
        for group, lessons in syllabus(self.workspace.notation.course).items():
            if any(lesson is self.lesson for lesson in lessons):
                yield None
                yield from (Command(group, bool, enabled=bool), *self._choices(lessons), None)
            else:
                yield Submenu(group, partial(self._choices, lessons))

    def _choices(self, lessons: Iterable[Lesson]) -> Iterator[Entry]:
        for lesson in lessons:
            chosen = partial(bool, lesson is self.lesson)
            yield Command(lesson.title, partial(self.choose, lesson.name), checked=chosen)

    def options(self) -> Iterator[Entry]:
        yield Command("Every step", self.unfold_all)
        yield Command("Only the results", self.fold_all)
        if self._is_narrow and not self.workspace.view.presenting:
            yield Command("A line to try myself", self.write)
        yield None
        yield Command("Numeric checks", self._switch_checks, checked=lambda: self.checks)
        yield Command("Shapes of matrices", self._switch_shapes, checked=lambda: self.shapes)

    def choose(self, name: str) -> None:
        self.page.scroll_to_top()
        self.revealed = None if self.revealed is None else 1
        self.workspace.set_view(lesson=name)
        self.refresh()

    def next(self) -> None:
        """From the outline, this starts at the first step."""
        self._reveal(1 if self.revealed is None else self.revealed + 1)

    def back(self) -> None:
        count = len(self.derivation.steps)
        self._reveal(min(self.revealed or count, count) - 1)

    def show_outline(self) -> None:
        self.revealed, self._steps_for_presenting = None, False
        self.page.scroll_to_top()
        self.refresh()

    def unfold_all(self) -> None:
        self._unfolded[self.lesson] = set(range(len(self.derivation.sections)))
        self.show_outline()

    def fold_all(self) -> None:
        self._unfolded[self.lesson].clear()
        self.show_outline()

    def write(self) -> None:
        """Go on to the first step that can be typed, and put the cursor there."""
        from hatmatrix.proofs.next_line import challenge

        steps = self.derivation.steps
        starts = range(self.revealed or 1, len(steps))
        count = next((k for k in starts if challenge(steps, k, self.workspace.context)), None)
        if count is None:
            spent = "No more steps of this lesson can be typed. Try another."
            self.workspace.noticed.emit(self.workspace.obstacle or spent)
            return
        self._reveal(count)
        self.next_line.setFocus()

    def redraw(self) -> None:
        workspace, lesson = self.workspace, self.derivation
        count = len(lesson.steps)
        reached = min(self.revealed or count, count)
        stepping = bool(count) and self.revealed is not None
        writing = stepping and not workspace.view.presenting
        if writing:
            self.next_line.ask_for(lesson.steps, reached, workspace.context)
        if count:
            prompt = self.next_line.prompt(workspace.theme) if writing else ()
            ending = [self._offer_next_lesson()] if reached == count else []
            opening = [] if workspace.fit else [_WITHOUT_Y]
            sections = self._sections(lesson, reached, stepping)
            self.page.show_blocks([*opening, *sections, *prompt, *ending])
        elif lesson.obstacle:
            offer = self.page.button_block(
                self.page.example_button, "Open an example where it applies"
            )
            self.page.show_message(lesson.obstacle.reason, offer, self._offer_next_lesson())
        else:
            self.page.show_message(workspace.obstacle)
        if self._writing_bar:
            self._writing_bar.setVisible(writing)
        self._offer_controls(count, reached, stepping)
        focus = lesson.steps[reached - 1].focus if stepping else ()
        workspace.set_view(focus=focus, withheld=lesson.withheld(reached))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_narrow != self._laid_out_narrow:
            self.refresh()
        if self.revealed is not None:
            self.page.scroll_to_end()

    @property
    def _is_narrow(self) -> bool:
        """Then the menu does the work of the buttons that matter least."""
        return self.width() < self.fontMetrics().horizontalAdvance(_ROOMY)

    def _sections(self, lesson: Derivation, reached: int, stepping: bool) -> Iterator[Block]:
        """While stepping, the present section is open, and those behind it are their headlines."""
        unfolded = self._unfolded[self.lesson]
        for place, section in enumerate(lesson.sections):
            if section.start >= reached:
                return
            steps = section.steps[: reached - section.start]
            is_present = stepping and reached <= section.end
            is_open = is_present or place in unfolded
            note = counted(len(section.steps), "step")
            note = f"{len(steps)} of {note}" if is_present else note
            yield self.page.heading_block(place, section.heading, note, is_open, fixed=is_present)
            if not is_open:
                yield from headline_blocks(section, place, self.shapes)
                continue
            for number, step in enumerate(steps, section.start + 1):
                yield from step_blocks(step, number, self.shapes, self.checks)

    @property
    def _following(self) -> Lesson:
        """After the course's last lesson comes its first."""
        lessons = lessons_of(self.workspace.notation.course)
        return lessons[(lessons.index(self.lesson) + 1) % len(lessons)]

    def _offer_next_lesson(self) -> Block:
        following = self._following
        is_over = following is lesson_in(self.workspace.notation.course)
        text = f"{'Back to the start' if is_over else 'Next'}: {following.title}"
        return self.page.button_block(self.page.next_lesson_button, text)

    def _show_example(self) -> None:
        if obstacle := self.derivation.obstacle:
            self._open_example(obstacle.example_in(self.workspace.notation.course))

    def _offer_controls(self, count: int, reached: int, stepping: bool) -> None:
        presenting = self.workspace.view.presenting
        situation = count, reached, stepping, presenting, self.width(), self.font()
        if situation == self._offered_in:
            return
        self._offered_in = situation
        self._laid_out_narrow = narrow = self._is_narrow
        self.step_button.setText("Step" if narrow else "Step through")
        states = {
            self.step_button: (not stepping, count > 0),
            self.write_button: (not (stepping or presenting or narrow), count > 0),
            self.back_button: (stepping, reached > 1),
            self.next_button: (stepping, reached < count),
            self.outline_button: (stepping and not (narrow or presenting), True),
        }
        for button, (shown, enabled) in states.items():
            if button.hasFocus() and not (shown and enabled):
                self.page.setFocus()
            button.setVisible(shown)
            button.setEnabled(enabled)

    def _follow_view(self) -> None:
        """Presenting starts from the first step. Only then do other activities hold back."""
        view = self.workspace.view
        if view.presenting != self._presenting:
            self._presenting = view.presenting
            if view.presenting and self.revealed is None:
                self.revealed, self._steps_for_presenting = 1, True
            elif self._steps_for_presenting:
                self.revealed, self._steps_for_presenting = None, False
        if view.activity is not Activity.EXPLORE:
            is_watched = view.presenting and view.activity is not Activity.PRACTISE
            self.workspace.set_view(focus=(), withheld=view.withheld if is_watched else frozenset())

    def _reveal(self, count: int) -> None:
        if steps := self.derivation.steps:
            self.revealed = max(1, min(count, len(steps)))
            self._show_the_end()

    def _show_the_end(self) -> None:
        self.refresh()
        self.page.scroll_to_end()

    def _fold(self, place: int, is_open: bool) -> None:
        if is_open:
            self._unfolded[self.lesson].add(place)
        else:
            self._unfolded[self.lesson].discard(place)
        self.refresh()

    def _switch_checks(self) -> None:
        self.checks = not self.checks
        self.refresh()

    def _switch_shapes(self) -> None:
        self.shapes = not self.shapes
        self.refresh()

    def _button(self, text: str, tip: str, slot: Callable[[], None]) -> FlatButton:
        button = FlatButton(self.workspace, text, self)
        button.setToolTip(spelled(tip))
        button.clicked.connect(slot)
        self.add_header_controls(button)
        return button

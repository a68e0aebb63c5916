"""The calculator's pane: works the page out, and keeps which lines are unfolded or drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from qtpy.QtCore import QPoint
from qtpy.QtGui import QShowEvent

from hatmatrix.calculator.display import LineDisplay, Passage, display
from hatmatrix.calculator.drafts import before_word, glimpse, is_claim, is_mid_word
from hatmatrix.calculator.typed_vectors import typed_name
from hatmatrix.calculator.words import Suggestion
from hatmatrix.calculator.working import has_working, working
from hatmatrix.document import proofs
from hatmatrix.document.problems import needs_calculator
from hatmatrix.language import LineKind, LineResult, Scope, Statement, calculate
from hatmatrix.language.data import DocumentNumbers
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.plotdata.vectors import NamedVector
from hatmatrix.progress import paced
from hatmatrix.typeset import Plain
from hatmatrix.typeset.trees import TreeWriter
from hatmatrix.ui.core.commands import pop_up
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.pane import WITHHELD, Pane
from hatmatrix.ui.core.places import Places
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.calculator.function_list import FunctionList
from hatmatrix.ui.features.calculator.line_menu import LineMenu
from hatmatrix.ui.features.calculator.links import LineAction
from hatmatrix.ui.features.calculator.sheet import CalculatorSheet, SheetRow
from hatmatrix.ui.widgets.buttons import FlatButton

_LONGEST_LABEL = 14


class _Question(NamedTuple):
    """All that the page's results depend on."""

    lines: tuple[str, ...]
    numbers: DocumentNumbers | None
    notation: Notation


class CalculatorPane(Pane):
    """A page of expressions, definitions and claims."""

    def __init__(self, workspace: Workspace, places: Places) -> None:
        super().__init__(workspace, "calculator")
        self._places = places
        self._results: tuple[LineResult, ...] = ()
        self._rows: tuple[SheetRow, ...] = ()
        """Of the document's lines, as they were last worked out."""

        self._draft = LineDisplay()
        self._on: dict[LineAction, set[str]] = {LineAction.STEPS: set(), LineAction.DRAW: set()}
        """The keys of the lines that are unfolded, and of those that are drawn."""

        self._follows_cursor = False
        self._drawing: Job[tuple[SheetRow, ...]] | None = None
        self.sheet = CalculatorSheet(workspace, self)
        self.editor = self.sheet.editor
        self.functions = FunctionList(workspace, self)
        self.functions_button = FlatButton(workspace, "Functions…", self)
        self.functions_button.setAccessibleName("Functions, with examples")
        self.add_header_controls(self.functions_button)
        self.column.addWidget(self.sheet)
        self.setFocusProxy(self.editor)
        self.functions_button.clicked.connect(self._list_functions)
        self.functions.chosen.connect(self._insert)
        self.editor.textEdited.connect(self._follow_cursor)
        self.editor.moved.connect(self._start_line)
        self.editor.paused.connect(self._follow_cursor)
        self.editor.rewritten.connect(self._carry_over)
        self.editor.steps_wanted.connect(lambda: self._use(self.editor.index, LineAction.STEPS))
        self.sheet.linked.connect(self._use)
        self.sheet.menu_wanted.connect(self._show_menu)
        workspace.opened.connect(self._forget)
        workspace.changed.connect(self._draw_unseen)

    def redraw(self) -> None:
        editor = self.editor
        results = self.result(self._calculate, self._question)
        rows = self.result(_rows_of, results, *self._manner)
        editor.scope = results[editor.index].scope
        draft = self._drafted(results) if editor.is_changed else LineDisplay()
        self._rows, self._draft = rows, draft
        self._show()
        self._draw(rows)

    def showEvent(self, event: QShowEvent) -> None:
        """A line that was sent from a lesson is brought into view."""
        self._follows_cursor = len(self.workspace.document.calculator) > len(self._rows)
        super().showEvent(event)

    @property
    def _question(self) -> _Question:
        document = self.workspace.snapshot.document
        return _Question(
            document.calculator, Scope.of(self.workspace.snapshot).numbers, document.notation
        )

    @property
    def _manner(self) -> tuple[NumberStyle, bool, str, frozenset[str]]:
        workspace, unfolded = self.workspace, frozenset(self._on[LineAction.STEPS])
        postponed = WITHHELD if self.withholds_solution else ""
        concealed = workspace.view.concealed and not needs_calculator(workspace.document)
        return workspace.style, concealed, postponed, unfolded

    def _calculate(self, question: _Question) -> tuple[LineResult, ...]:
        """With a blank line at the end, whose scope is that of a new line."""
        scope = Scope.of(self.workspace.snapshot)
        self._results = calculate([*question.lines, ""], scope, self._results)
        return self._results

    def _drafted(self, results: tuple[LineResult, ...]) -> LineDisplay:
        """A value shows at once. A verdict or a complaint waits until typing rests."""
        editor, text = self.editor, self.editor.text()
        if is_mid_word(text, editor.cursorPosition(), editor.scope):
            return _typeset(glimpse(before_word(text, editor.cursorPosition()), editor.scope))
        is_resting = editor.is_resting
        if is_resting or not is_claim(text, editor.scope):
            above = results[editor.index - 1] if editor.index else None
            result = self.result(_draft_result, text, editor.scope, above)
            if is_resting or result.kind not in (LineKind.FAULT, LineKind.CLAIM):
                return display(result, *self._manner[:3])
        return _typeset(editor.preview())

    def _show(self) -> None:
        rows, workspace = list(self._all_rows()), self.workspace
        self.sheet.show_rows(rows)
        current = next(row for row in rows if row.is_current)
        self.editor.point_at(current.display.span, workspace.theme.error)
        self.editor.setAccessibleDescription(self._spoken(current.display))
        if self._follows_cursor:
            self.sheet.reveal()
            self._follows_cursor = self._is_working

    def _all_rows(self) -> Iterator[SheetRow]:
        """While a job is still working, a line shows what it last did, or nothing."""
        editor, lines = self.editor, self.workspace.document.calculator
        for index in range(len(lines) + 1):
            is_here = index == editor.index
            if is_here and (editor.is_new or editor.is_changed):
                yield SheetRow(
                    index=index, text=editor.text(), is_current=True, display=self._draft
                )
                if not editor.is_new or index == len(lines):
                    continue
                is_here = False
            text = lines[index] if index < len(lines) else ""
            known = (
                row for row in (*self._rows[index : index + 1], *self._rows) if row.text == text
            )
            row = next(known, None) or SheetRow(index=index, text=text)
            links = {link: _key(link, text) in self._on.get(link, ()) for link in row.links}
            yield replace(row, index=index, is_current=is_here, links=links)

    def _spoken(self, shown: LineDisplay) -> str:
        writer = TreeWriter(self.workspace.notation, self.workspace.style)
        parts = (m for p in shown.passages for m in (p.prose, *([line] for line in p.lines)) if m)
        return "\n".join(writer.prose(tuple(message), Plain()) for message in parts)

    def _follow_cursor(self) -> None:
        self._follows_cursor = self._follows_cursor or self.editor.hasFocus()
        self.refresh()
        if self.is_behind:
            self._show()

    def _start_line(self) -> None:
        self._draft, self._follows_cursor = LineDisplay(), True
        self._follow_cursor()

    def _carry_over(self, old: str, new: str) -> None:
        for link, keys in self._on.items():
            if _key(link, old) in keys:
                keys.add(_key(link, new))

    def _forget(self) -> None:
        self._on = {link: set() for link in self._on}
        self._rows, self._results, self._draft = (), (), LineDisplay()
        self.sheet.scroll_to_top()
        self._draw(())

    def _use(self, index: int, link: LineAction) -> None:
        text = self.workspace.document.calculator[index]
        if link is LineAction.PROVE:
            goal = next(row.display.goal for row in self._rows if row.text == text)
            if self.workspace.edit(proofs.start, goal):
                self._places.bring_forward("proofs").enter()
            return
        self._on[link] ^= {_key(link, text)}
        self.refresh()
        if link is LineAction.STEPS:
            self.sheet.reveal_steps(index)

    def _draw(self, rows: tuple[SheetRow, ...]) -> None:
        keys = self._on[LineAction.DRAW]
        drawn = (row for row in rows if _key(LineAction.DRAW, row.text) in keys)
        vectors = (
            NamedVector(self._label(row), entries, row.index if typed_name(row.text) else None)
            for row in drawn
            if (entries := row.display.vector)
        )
        self.workspace.set_view(vectors=tuple(vectors))

    def _draw_unseen(self) -> None:
        """The drawn vectors follow the grid even while the picture hides this pane."""
        workspace = self.workspace
        is_pictured = workspace.view.activity is Activity.CALCULATE and self._on[LineAction.DRAW]
        workspace.jobs.drop(self._drawing)
        if is_pictured and not self.isVisible() and not workspace.refitting:
            result, question, manner = workspace.snapshot.result, self._question, self._manner
            self._drawing = Job(
                title="Working it out…",
                work=lambda: result(_rows_of, result(self._calculate, question), *manner),
                done=self._draw,
                yields_to_edits=True,
            )
            workspace.jobs.start(self._drawing)

    def _label(self, row: SheetRow) -> str:
        first = row.display.passages[0].lines[0].sides[0]
        label = TreeWriter(self.workspace.notation).prose((first,), Plain())
        return label if len(label) <= _LONGEST_LABEL else f"line {row.index + 1}"

    def _list_functions(self) -> None:
        self.functions.drop_from(self.functions_button)

    def _insert(self, suggestion: Suggestion) -> None:
        """An empty line gets the example. In any other, a function goes at the cursor."""
        editor = self.editor
        editor.setFocus()
        if suggestion.function and editor.text().strip():
            editor.call(suggestion.function)
            return
        if editor.text().strip():
            editor.go_to_end()
        editor.insert(suggestion.text)
        self._start_line()

    def _show_menu(self, place: QPoint) -> None:
        row = next((row for row in self.sheet.rows if row.is_current), None)
        if row:
            menu = LineMenu(self.workspace, self.editor, row, partial(self._use, row.index))
            pop_up(self, place, menu.entries())


def _key(link: LineAction, text: str) -> str:
    """A vector that can be dragged is known by its name, since a drag changes its text."""
    name = typed_name(text) if link is LineAction.DRAW else None
    return f"{name} =" if name else text


def _rows_of(
    results: tuple[LineResult, ...],
    style: NumberStyle,
    concealed: bool,
    postponed: str,
    unfolded: frozenset[str],
) -> tuple[SheetRow, ...]:
    def row(index: int, result: LineResult) -> SheetRow:
        shown = display(result, style, concealed, postponed)
        unfolds = shown.value is not None and has_working(result)
        has = {
            LineAction.STEPS: unfolds,
            LineAction.DRAW: shown.vector,
            LineAction.PROVE: shown.goal,
        }
        links: Mapping[LineAction, bool] = {link: False for link in LineAction if has[link]}
        steps = working(result) if unfolds and result.text in unfolded else ()
        return SheetRow(index=index, text=result.text, display=shown, steps=steps, links=links)

    return tuple(row(*pair) for pair in enumerate(paced(results[:-1])))


def _typeset(line: Statement | None) -> LineDisplay:
    return LineDisplay((Passage(lines=(line,)),) if line else ())


def _draft_result(text: str, scope: Scope, above: LineResult | None) -> LineResult:
    """A line that opens with = carries on from the one above."""
    if above and text.lstrip().startswith("="):
        return calculate([above.text, text], above.scope, [above])[-1]
    return calculate([text], scope)[0]

"""A proof as the blocks of a page."""

from collections.abc import Iterator
from typing import NamedTuple

from hatmatrix.errors import UserError
from hatmatrix.language import Judgement, Message, Statement
from hatmatrix.proofs import LinkVerdict
from hatmatrix.proofs.written import ProofRow, WrittenProof
from hatmatrix.typeset import Plain
from hatmatrix.typeset.trees import TreeWriter
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.proof_page import Annotation
from hatmatrix.ui.mathview.verdict_blocks import verdict_blocks

DRAFT = "draft"
"""The key of the line that is being typed."""


class ProofCursor(NamedTuple):
    """Where what is typed will go."""

    line: int
    is_new: bool = True
    """Whether it goes before that line, and not in its place."""


def goal_blocks(goal: Judgement, is_provable: bool, theme: Theme) -> Iterator[Block]:
    yield Block("goal", [goal.statement] if goal.statement else (), ("To prove:",), boxed=True)
    if not is_provable:
        yield from verdict_blocks("goal", goal.message, goal, theme.error)


def proof_blocks(
    written: WrittenProof, cursor: ProofCursor, draft: Statement | None, hint: Message, theme: Theme
) -> Iterator[Block]:
    """`draft` is the line at the cursor as it reads so far, if it differs from the document's."""
    yield from goal_blocks(written.checked.goal, bool(written.ends), theme)
    if not written.start:
        return
    yield Block("start", [written.start], source=Annotation(None))
    count, proved = len(written.proof.lines), written.checked.proved
    for line in range(count + 1):
        is_here = line == cursor.line
        if is_here and (draft or (cursor.is_new and not proved)):
            prose = () if draft else ("= …",)
            yield Block(DRAFT, [draft] if draft else (), prose, source=Annotation(None, "▸"))
        if is_here and draft and not cursor.is_new:
            rows = []
        else:
            rows = [(k, row) for k, row in enumerate(written.rows) if row.line == line]
        if is_here and hint and cursor.is_new:
            yield Block("hint", prose=("Hint: ", *hint), indented=True, colour=theme.X)
        for k, row in rows:
            yield from _row_blocks(written, k, row, is_here and not cursor.is_new, theme)
        if is_here and hint and not cursor.is_new:
            yield Block("hint", prose=("Hint: ", *hint), indented=True, colour=theme.X)
    if proved:
        conclusion = written.checked.conclusion(written.proof.notation)
        yield Block("proved", prose=("✓ ", *conclusion), boxed=True, colour=theme.ink)


def unmarked_blocks(
    written: WrittenProof, cursor: ProofCursor, draft: Statement | None, theme: Theme
) -> Iterator[Block]:
    """The lines as they were read, with no verdict."""
    yield from goal_blocks(written.checked.goal, bool(written.ends), theme)
    if written.start:
        yield Block("start", [written.start], source=Annotation(None))
    for k, row in enumerate(written.rows):
        is_open = row.line == cursor.line and not cursor.is_new
        if not (is_open and draft):
            note = Annotation(row.line, "▸" if is_open else "")
            prose = () if row.statement else (written.proof.lines[row.line],)
            yield Block(("line", k), [row.statement] if row.statement else (), prose, source=note)
    if draft:
        yield Block(DRAFT, [draft], source=Annotation(None, "▸"))


def _row_blocks(
    written: WrittenProof, number: int, row: ProofRow, is_open: bool, theme: Theme
) -> Iterator[Block]:
    link, writer = row.link, TreeWriter(written.proof.notation)
    is_leap = link.verdict is LinkVerdict.LEAP
    mark, colour = (
        ("✓", theme.ink) if row.is_step else ("⋮", theme.ink) if is_leap else ("✗", theme.error)
    )
    rules = "a leap" if is_leap else "; ".join(writer.prose(r, Plain()) for r in link.reasons)
    note = Annotation(row.line, "▸" if is_open and row.is_step else mark, colour, rules)
    waits = number > 0 and isinstance(written.rows[number - 1].side.parsed, UserError)
    note = Annotation(row.line) if waits else note
    if row.statement:
        yield Block(("line", number), [row.statement], source=note)
    else:
        yield Block(("line", number), prose=(written.proof.lines[row.line],), source=note)
    if waits:
        yield Block(("verdict", number), prose=("This waits for the line above.",), indented=True)
    elif not row.is_step:
        yield from verdict_blocks(number, link.message, link.judgement, "" if is_leap else colour)

"""A proof as a task. Its answer is the goal, and each row of a student's answer is one line.

The task's routes, if it has any, are the lines between the goal's sides in its key.
"""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix import limits
from hatmatrix.document.document import Answer, Proof
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.language import Message
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import Hint, WorkedStep
from hatmatrix.practice.forms.form import Answers, FormRules
from hatmatrix.practice.mistakes import MISTAKES
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
from hatmatrix.proofs import LinkVerdict
from hatmatrix.proofs.keys import key_for
from hatmatrix.proofs.written import WrittenProof, check_written
from hatmatrix.typeset import Plain
from hatmatrix.typeset.trees import TreeWriter

LEAP = "proof_leap"


def proof_of(task: Task, answer: Answer | None) -> Proof:
    lines = (" ".join(row).strip() for row in (answer.rows if answer else ()))
    return Proof(task.answer, tuple(filter(None, lines)), task.notation)


def answer_from(lines: Sequence[str]) -> Answer | None:
    return Answer(tuple((line,) for line in lines)) if lines else None


def _said(message: Message, task: Task) -> str:
    return TreeWriter(task.notation).prose(message, Plain())


def _mark(exercise: Exercise, task: Task, answers: Answers) -> AnswerMark:
    proof = proof_of(task, answers[task.name])
    if len(proof.lines) > limits.PROOF_LINKS:
        return _wrong(f"A proof can have at most {limits.PROOF_LINKS} lines.")
    written = check_written(proof)
    checked = written.checked
    if checked.proved:
        return AnswerMark(AnswerVerdict.CORRECT, _said(checked.conclusion(task.notation), task), [])
    if not written.ends:
        return _wrong(_said(checked.goal.message, task))
    for row in written.rows:
        if not row.is_step:
            link = row.link
            mistake = LEAP if link.verdict is LinkVerdict.LEAP else link.judgement.mistake
            return _wrong(f"Line {row.line + 1}: {_said(link.message, task)}", mistake)
    message = "Right so far, but the chain has not reached the goal’s other side."
    return replace(_wrong(message), unreadable=True)


def _wrong(message: str, mistake: str | None = None) -> AnswerMark:
    return AnswerMark(AnswerVerdict.WRONG, message, [], mistake if mistake in MISTAKES else None)


def _key(task: Task) -> WrittenProof:
    """Raises UserError if the goal is not true, or no proof of it is found."""
    unwritten = check_written(proof_of(task, None))
    if not unwritten.ends:
        raise UserError(_said(unwritten.checked.goal.message, task))
    if key := key_for(unwritten.proof, task.routes):
        return key
    raise UserError("No proof of it was found. Give the lines between its sides as its routes.")


def _right_answer(exercise: Exercise, task: Task) -> Answer:
    answer = answer_from(_key(task).proof.lines)
    assert answer
    return answer


def _hints(exercise: Exercise, task: Task, answers: Answers) -> Sequence[Hint]:
    """The rule is for the first gap in the student's own lines."""
    key, own = _key(task), check_written(proof_of(task, answers.get(task.name)))
    gap = next((row.line for row in own.rows if not row.is_step), len(own.proof.lines))
    own = own if own.ends else check_written(replace(own.proof, lines=()))
    idea = task.idea or "Start from one side, and change one thing on each line."
    rule = ("It is proved.",) if own.checked.proved else own.hint_before(gap)
    first = key.rows[0].statement
    assert key.start and first
    opening = WorkedStep(("One proof begins like this.",), (first.after(key.start.sides[0]),))
    return [
        Hint("Hint", [WorkedStep((idea,))]),
        Hint("The next rule", [WorkedStep(rule)]),
        Hint("A first line", [opening]),
        Hint("Show the answer", _worked(exercise, task)),
    ]


def _worked(exercise: Exercise, task: Task) -> Sequence[WorkedStep]:
    key = _key(task)
    assert key.start
    return [
        WorkedStep(("Start from the left side.",), (key.start,)),
        *(WorkedStep(row.link.message, (row.statement,)) for row in key.rows if row.statement),
    ]


PROOF = FormRules(mark=_mark, right_answer=_right_answer, hints=_hints, worked=_worked)

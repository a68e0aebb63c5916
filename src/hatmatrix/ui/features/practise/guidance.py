"""What the foot of the problem says: how things stand, and what to do next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hatmatrix.document import Document
from hatmatrix.document.assignment import Feedback
from hatmatrix.notation import Notation
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.path.progress import RUN, PathStep, Purpose, Support
from hatmatrix.practice.skills import SKILLS
from hatmatrix.ui.answering.feedback import Remark
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.practise.path_walk import PathProblem
from hatmatrix.ui.features.practise.session import Session

SUPPORT_TITLES = {
    Support.EXAMPLE: "Worked example",
    Support.MOST_STEPS: "Mostly done for you",
    Support.SOME_STEPS: "Partly done for you",
    Support.NONE: "Whole problem",
}
_ONWARD = {
    Support.EXAMPLE: "See a worked example",
    Support.MOST_STEPS: "Now you finish one",
    Support.SOME_STEPS: "Next, with less help",
    Support.NONE: "Next: a whole problem",
}
_DONE = "Done: every part is right."


class Outlook(NamedTuple):
    """A remark, and the button that leads on from it."""

    remark: Remark
    action: str = ""
    run: Callable[[], object] = lambda: None
    is_due: bool = False
    """Whether the button is the thing to do now."""


def skill_title(name: str, notation: Notation) -> str:
    return SKILLS[name].title.say(notation)


def outlook(session: Session, workspace: Workspace) -> Outlook:
    document, walk, is_done = workspace.document, session.walk, session.attempt.is_done
    if document.cover:
        return _in_assignment(session, document)
    if problem := walk.problem:
        if not session.is_as_set:
            changed = "The problem was changed, so it does not count on your path."
            return Outlook(Remark(changed), "Another problem", session.another)
        if not problem.is_finished:
            return Outlook(Remark(_setting_out(problem)), "Other numbers", session.another)
        onward = _onward(walk.next, problem.step, workspace.notation)
        return Outlook(_well_done(_result(problem, session)), onward, walk.go_on, True)
    remark = _well_done(_DONE) if is_done else Remark("")
    if not document.exercise:
        advice = "Page Up and Page Down move between the parts, and you may skip any."
        return Outlook(remark if is_done or session.attempt.obstacle else Remark(advice))
    if session.is_question:
        return Outlook(remark, "On to a problem", session.start_problem, is_done)
    run = session.start_question if is_done else session.start_problem
    return Outlook(remark, "A short question" if is_done else "Another problem", run, is_done)


def _setting_out(problem: PathProblem) -> str:
    step = problem.step
    if step.support is Support.EXAMPLE:
        return "Read each step of this example. Enter goes on."
    if step.purpose is Purpose.MEND:
        return "The mistake that you made earlier would show in this one."
    if problem.given:
        return "It is begun for you. Click a finished part to see its working."
    if step.support is not Support.NONE:
        return "The hints are on show, to get you started."
    if not problem.is_unaided:
        return "A slip or a hint ends the run. Finish this one for practice."
    if step.purpose is Purpose.REVIEW:
        return "You learned this earlier. See whether you still have it."
    return "Get three whole problems right in a row, with no hints."


def _result(problem: PathProblem, session: Session) -> str:
    step, progress = problem.step, session.walk.progress
    record = progress.of(step.skill)
    if step.support is Support.EXAMPLE:
        return "That is the whole example."
    if problem.has_taught:
        is_all = all(progress.of(skill.name).learned for skill in session.walk.skills)
        return (
            "You have learned the whole path." if is_all else "Three in a row: you have learned it."
        )
    if step.support is not Support.NONE:
        return _DONE
    if not problem.is_unaided:
        return "Done. With a slip or a hint, it does not count towards a run."
    return "You still have it." if record.learned else f"That is {record.run} of {RUN} in a row."


def _onward(step: PathStep, last: PathStep, notation: Notation) -> str:
    if step.skill != last.skill:
        opening = "Next" if step.purpose is Purpose.LEARN else "Look back"
        return f"{opening}: {skill_title(step.skill, notation)}"
    if step.purpose is Purpose.MEND:
        return "Try that step again"
    return "Next problem" if last.support is Support.NONE else _ONWARD[step.support]


def _in_assignment(session: Session, document: Document) -> Outlook:
    assert document.cover
    attempt, following = session.attempt, document.cover.position + 1
    if attempt.feedback is Feedback.NONE:
        is_done = attempt.current is None
        remark = Remark("Every part has an answer." if is_done else "It is marked once handed in.")
    else:
        is_done = attempt.is_done
        has_hints = attempt.feedback is Feedback.HINTS
        terms = "Any hints that you take are recorded." if has_hints else "There are no hints."
        remark = _well_done(_DONE) if is_done else Remark(terms)
    if following <= len(document.other_problems):
        return Outlook(remark, "Next problem", partial(attempt.open_problem, following), is_done)
    if is_done and document.student:
        return Outlook(remark._replace(text=f"{remark.text} Hand in this file when you are ready."))
    return Outlook(remark)


def _well_done(text: str) -> Remark:
    return Remark(text, AnswerVerdict.CORRECT)

"""Which problem comes next on the path."""

from collections.abc import Sequence

from hatmatrix.practice.path.progress import PathProgress, PathStep, Purpose, Support


def step_in(progress: PathProgress, skill: str) -> PathStep:
    """The next problem of one skill, for a student who goes there."""
    record = progress.of(skill)
    if record.mistakes and record.support is not Support.EXAMPLE:
        return PathStep(skill, record.support, Purpose.MEND, record.mistakes[0])
    return PathStep(skill, record.support, Purpose.REVIEW if record.learned else Purpose.LEARN)


def next_step(
    progress: PathProgress, path: Sequence[str], last: PathStep | None = None
) -> PathStep:
    """There always is one. `path` has a course's skills in order, and `last` was just worked.

    A skill is carried on until it is learned. Between two skills comes any mistake that is still
    to be mended, and one learned skill that is due.
    """
    start = path.index(progress.current) if progress.current in path else 0
    onward = [*path[start:], *path[:start]]
    unlearned = [skill for skill in onward if not progress.of(skill).learned]
    if (
        last
        and last.skill in path
        and (last.skill in unlearned or progress.of(last.skill).mistakes)
    ):
        return step_in(progress, last.skill)
    if progress.current in unlearned:
        return step_in(progress, progress.current)
    learned = sorted(set(path) - set(unlearned), key=lambda s: (progress.of(s).due, path.index(s)))
    owing = [skill for skill in learned if progress.of(skill).mistakes]
    due = [skill for skill in learned if progress.of(skill).due <= progress.finished]
    has_just_looked_back = last is not None and last.skill != progress.current
    return step_in(
        progress, [*owing, *([] if has_just_looked_back else due), *unlearned, *learned][0]
    )

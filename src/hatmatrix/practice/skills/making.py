"""Making a skill's problems: by seed, in a batch, or so that a mistake would show."""

from difflib import get_close_matches
from functools import partial

from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import LARGEST_SEED, Problem, check_seed
from hatmatrix.practice.problems import batch
from hatmatrix.practice.skills.catalogue import SKILLS
from hatmatrix.progress import checkpoint

_TRIES = 25


def make_skill_problem(
    name: str, seed: int, notation: Notation | None = None, showing: str | None = None
) -> Problem:
    """`showing` names a mistake, and is ignored unless it is one of the skill's.

    The problem is then that of the first seed, from this one on, in which the mistake would show.
    """
    if name not in SKILLS:
        guess = "".join(f" Did you mean {quoted(n)}?" for n in get_close_matches(name, SKILLS, 1))
        advice = guess or " `hatmatrix practice --list` names them all."
        raise UserError(f"There is no skill called {quoted(name)}.{advice}")
    check_seed(seed)
    skill, notation = SKILLS[name], notation or Notation()
    if showing and showing in skill.mistakes:
        from hatmatrix.practice.skills.showing import would_show

        for later in range(seed, seed + _TRIES):
            checkpoint()
            problem = make_skill_problem(name, later % (LARGEST_SEED + 1), notation)
            if would_show(problem, showing):
                return problem
    draft = skill.generate(Dice(name, seed), notation)
    return Problem(name, seed, notation, skill.title.say(notation), draft)


def generate_skill(
    name: str, seed: int, count: int, notation: Notation | None = None
) -> list[Problem]:
    """Problems that all differ. The first has `seed` itself, and the rest draw their own."""
    return batch(seed, count, partial(make_skill_problem, name, notation=notation))

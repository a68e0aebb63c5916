"""How students who round are marked, and how many wrong answers that lets through.

Run: python tests/benchmarks/rounding.py [PROBLEMS]
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from practice import pencil, students

from hatmatrix.practice import Exercise, generate, mark_exercise

SLIPS = {"the last digit out by 2 to 9": (2, 9), "an earlier digit wrong": (10, 99)}


def measure(exercise, values, others, habit, random, tried, found):
    def count(what, happened):
        tried[what] += 1
        found[what] += happened

    answers = students.handed_in(values, habit) | others
    marks = mark_exercise(exercise, answers)
    for result in marks.values():
        count("Careful answers marked wrong", not result.earned)
    count("Careful papers that lose a mark", not all(m.earned for m in marks.values()))
    for title, units in SLIPS.items():
        key = random.choice(list(values))
        wrong = habit.written(students.spoiled(values[key], habit, random, units))
        count(f"Earned with {title}", mark_exercise(exercise, answers | {key: wrong})[key].earned)
    return sum(result.earned for result in marks.values())


def main(size=1000):
    random, tried, found = Random(1), Counter(), Counter()
    data = [(*case, True) for case in students.real_data()] * (size // 20)
    for problem in generate("mixed", 1, size):
        exercise, habit = Exercise.of(problem.document), students.Habit.drawn(random)
        if problem.kind == "dependent":
            measure(
                exercise,
                *students.dependent_paper(problem, habit, random),
                habit,
                random,
                tried,
                found,
            )
        else:
            data.append((exercise, *pencil.design(problem), False))
    for exercise, X, y, real in data:
        habit = students.Habit.drawn(random, fine=real)
        score = measure(
            exercise, students.paper(X, y, habit, random), {}, habit, random, tried, found
        )
        careless = students.handed_in(students.paper(X, y, habit, random, forgets_det=True), habit)
        what = "Careful papers that score below one that forgets 1/det"
        tried[what] += 1
        found[what] += score < sum(
            result.earned for result in mark_exercise(exercise, careless).values()
        )
    for what, total in tried.items():
        print(f"{what}: {found[what]:,} of {total:,} ({found[what] / total:.2%})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

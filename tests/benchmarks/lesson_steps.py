"""What each lesson costs after an edit: python tests/benchmarks/lesson_steps.py"""

import random
import time
from statistics import median

from hatmatrix.document import Table, new_document
from hatmatrix.lessons import LESSONS
from hatmatrix.notation import Notation
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Engine, Look, Printer, Typst

chance = random.Random(0)


def random_fit(rows, predictors, dependent=False):
    names = [*(f"x{j}" for j in range(predictors)), "y"]
    columns = {name: [str(chance.randint(1, 99)) for _ in range(rows)] for name in names}
    formula = "y ~ ." + " + I(2*x0)" * dependent
    return derive(new_document(Table.of(columns), formula)).fit


def milliseconds(function, *args):
    start = time.process_time()
    result = function(*args)
    return 1000 * (time.process_time() - start), result


def numbers_of(step, context):
    return "".join(map(Printer(Typst(), context).line, step.numbers))


def report(rows, predictors, repeats):
    print(f"\n{rows:,} rows and {predictors + 1} columns, in ms")
    print(f"{'lesson':14}{'first build':>12}{'later build':>12}{'worst step':>12}{'picture':>10}")
    plain = [random_fit(rows, predictors) for _ in range(repeats)]
    for lesson in LESSONS.values():
        fits = (
            [random_fit(rows, predictors - 1 or 1, True)] * 2
            if lesson.name == "dependent"
            else plain
        )
        if lesson.obstacle(fits[0]):
            continue
        first = milliseconds(lesson.steps, fits[0])[0]
        later = median(milliseconds(lesson.steps, fit)[0] for fit in fits)
        context = Context.of(fits[-1], Notation())
        written = [milliseconds(numbers_of, step, context) for step in lesson.steps(fits[-1])]
        pictures = [milliseconds(engine.png, markup, Look())[0] for _, markup in written if markup]
        worst = max(written)[0]
        print(f"{lesson.name:14}{first:12.1f}{later:12.2f}{worst:12.1f}{median(pictures):10.1f}")


if __name__ == "__main__":
    engine = Engine()
    for size in [(4, 1, 9), (100, 2, 9), (20, 4, 5), (200_000, 1, 1), (2000, 49, 1)]:
        report(*size)

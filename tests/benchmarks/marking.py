"""How well generated problems are marked.

Run: python tests/benchmarks/marking.py [PROBLEMS]
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from practice import pencil

from hatmatrix.practice import Exercise, generate, mark_exercise


def measure(problem, random, counts, planted):
    exercise, right = Exercise.of(problem.document), pencil.solution(problem)
    for answers in zip(*map(pencil.spellings, right.values()), strict=True):
        marks = mark_exercise(exercise, dict(zip(right, answers, strict=True)))
        counts["right"] += len(marks)
        counts["refused"] += sum(m.verdict not in ("correct", "rounded") for m in marks.values())
    for spoil in (pencil.guess, pencil.near_miss):
        wrong = {key: pencil.typed(spoil(matrix, random)) for key, matrix in right.items()}
        for key, answer in wrong.items():
            counts[spoil] += 1
            counts[spoil, "named"] += (
                mark_exercise(exercise, {key: answer})[key].mistake is not None
            )
    if problem.kind == "dependent":
        return
    slips = [slip for slip in pencil.slips(problem) if slip[2] != right[slip[1]]]
    for name, key, matrix in slips:
        found = mark_exercise(exercise, {key: pencil.typed(matrix)})[key].mistake
        twins = {other for other, *result in slips if result == [key, matrix]}
        outcome = "named" if found == name else "twin" if found in twins else found or "missed"
        planted[name][outcome] += 1


def main(size=1000):
    counts, planted, random = Counter(), defaultdict(Counter), Random(1)
    for problem in generate("mixed", 1, size):
        measure(problem, random, counts, planted)
    print(f"Right answers marked wrong: {counts['refused']} of {counts['right']:,}")
    shares = {}
    for title, spoil in (("Random wrong answers", pencil.guess), ("Near misses", pencil.near_miss)):
        named, shares[spoil] = counts[spoil, "named"], counts[spoil, "named"] / counts[spoil]
        print(f"{title} named: {named} of {counts[spoil]:,} ({shares[spoil]:.2%})")
    print("Planted mistakes (a twin is another planted mistake with the very same numbers):")
    for name, outcomes in planted.items():
        print(f"  {name:<22} {dict(outcomes)}")
    total = sum(planted.values(), Counter())
    print(f"  {'all ' + format(total.total(), ','):<22} {dict(total)}")
    return int(counts["refused"] > 0 or shares[pencil.guess] >= 0.01 or total["missed"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

"""hatmatrix practice"""

import json
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

from hatmatrix.cli.terminal import add_force_argument, percentages
from hatmatrix.notation import PRESETS, counted
from hatmatrix.practice import KINDS, MIXED, Problem, generate
from hatmatrix.practice.wording import is_linear_algebra


def configure(parser: ArgumentParser) -> None:
    kinds = ", ".join([*KINDS, MIXED])
    parser.add_argument("--kind", default="line", help=f"one of {kinds} (default: line)")
    parser.add_argument("--seed", type=int, metavar="N", help="the same N gives the same problems")
    parser.add_argument("--count", type=int, default=1, metavar="C", help="how many (default: 1)")
    parser.add_argument("--json", action="store_true", help="print the problems as JSON")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="write worksheets, a key and documents"
    )
    parser.add_argument("--paper", choices=["a4", "letter"], default="a4", help="for worksheets")
    parser.add_argument(
        "--notation", choices=PRESETS, default="statistics", help="the course’s letters and words"
    )
    add_force_argument(parser)


def run(arguments: Namespace) -> int:
    seed = secrets.randbelow(10_000) if arguments.seed is None else arguments.seed
    problems = generate(arguments.kind, seed, arguments.count, PRESETS[arguments.notation])
    if arguments.output:
        from hatmatrix.export.reports.worksheets import write_worksheets

        with percentages():
            write_worksheets(problems, arguments.output, arguments.paper, arguments.force)
        print(f"Wrote {counted(len(problems), 'problem')} to {arguments.output}", file=sys.stderr)
    if arguments.json:
        print(json.dumps([problem.to_json() for problem in problems], ensure_ascii=False))
    elif not arguments.output:
        print("\n\n".join(map(_text, problems)))
    return 0


def _text(problem: Problem) -> str:
    data = _system(problem) if is_linear_algebra(problem.notation) else _table(problem)
    return "\n".join([problem.title, fill(problem.statement, 79), *data])


def _table(problem: Problem) -> list[str]:
    width = max(map(len, problem.columns))
    return [f"  {name:<{width}}{_cells(cells)}" for name, cells in problem.columns.items()]


def _system(problem: Problem) -> list[str]:
    """A and b, side by side."""
    rows = list(zip(*problem.columns.values(), strict=True))
    lines = []
    for i, (*row, b) in enumerate(rows):
        left, right = ("A =", "b =") if i == (len(rows) - 1) // 2 else ("", "")
        lines.append(f"  {left:<3} [{_cells(row)} ]   {right:<3} [{_cells([b])} ]")
    return lines


def _cells(cells: Sequence[str]) -> str:
    return "".join(f"{cell:>4}" for cell in cells)

"""hatmatrix practice"""

import json
import secrets
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from textwrap import fill

from hatmatrix.cli.terminal import add_force_argument, percentages
from hatmatrix.notation import counted
from hatmatrix.practice import KINDS, MIXED, Problem, generate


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
    add_force_argument(parser)


def run(arguments: Namespace) -> int:
    seed = secrets.randbelow(10_000) if arguments.seed is None else arguments.seed
    problems = generate(arguments.kind, seed, arguments.count)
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
    width = max(map(len, problem.columns))
    table = (
        f"  {name:<{width}}" + "".join(f"{cell:>4}" for cell in cells)
        for name, cells in problem.columns.items()
    )
    return "\n".join([problem.document.title, fill(problem.statement, 79), *table])

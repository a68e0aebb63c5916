"""hatmatrix practice"""

import json
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase
from textwrap import fill

from hatmatrix.cli.terminal import add_force_argument, percentages
from hatmatrix.errors import UserError
from hatmatrix.notation import PRESETS, Course, Notation, counted
from hatmatrix.practice import KINDS, MIXED, Problem, generate
from hatmatrix.practice.problem import WEIGHTS
from hatmatrix.practice.wording import is_linear_algebra


def configure(parser: ArgumentParser) -> None:
    kinds = ", ".join([*KINDS, MIXED])
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--kind", help=f"the nine steps, for one of {kinds} (default: line)")
    what.add_argument("--skill", metavar="NAME", help="the tasks of one skill on the path")
    what.add_argument("--list", action="store_true", help="name the skills, in order")
    parser.add_argument("--seed", type=int, metavar="N", help="the same N gives the same problems")
    parser.add_argument("--count", type=int, default=1, metavar="C", help="how many (default: 1)")
    parser.add_argument("--json", action="store_true", help="print the problems as JSON")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="write worksheets, a key and documents"
    )
    parser.add_argument("--paper", choices=["a4", "letter"], default="a4", help="for worksheets")
    parser.add_argument("--notation", choices=PRESETS, help="the course’s letters and words")
    add_force_argument(parser)


def run(arguments: Namespace) -> int:
    notation = PRESETS[arguments.notation or "statistics"]
    if arguments.list:
        _list_skills([notation.course] if arguments.notation else list(Course), notation, arguments)
        return 0
    seed = secrets.randbelow(10_000) if arguments.seed is None else arguments.seed
    if arguments.skill is None:
        kind = "line" if arguments.kind is None else arguments.kind
        problems = generate(kind, seed, arguments.count, notation)
    else:
        from hatmatrix.practice.skills import generate_skill

        problems = generate_skill(arguments.skill, seed, arguments.count, notation)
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


def _list_skills(courses: Sequence[Course], notation: Notation, arguments: Namespace) -> None:
    from hatmatrix.practice.skills import SKILLS, path_of, units_of

    if arguments.output:
        raise UserError("--list writes no files. Use -o with --skill or --kind.")
    if arguments.json:
        skills = {skill.name: skill for course in courses for skill in path_of(course)}.values()
        listing = [
            {
                "name": s.name,
                "title": s.title.say(notation),
                "courses": s.courses,
                "lessons": s.lessons,
            }
            for s in skills
        ]
        print(json.dumps(listing, ensure_ascii=False))
        return
    width, paths = max(map(len, SKILLS)), []
    for course in courses:
        words = notation if notation.course is course else PRESETS[course]
        lines = [course.replace("-", " ").capitalize()]
        for unit, members in units_of(course).items():
            lines.append(f"  {unit}")
            lines += [f"    {s.name:<{width}}  {s.title.say(words)}" for s in members]
        paths.append("\n".join(lines))
    print("\n\n".join(paths))


def _text(problem: Problem) -> str:
    data = _system(problem) if is_linear_algebra(problem.notation) else _table(problem)
    lines = [problem.title, fill(problem.statement, 79), *data]
    for number, task in enumerate(problem.tasks, 1):
        lines.append(fill(task.ask, 79, initial_indent=f"{number}. ", subsequent_indent="   "))
        options = zip(ascii_lowercase, task.choices, strict=False)
        lines += [
            fill(choice.text, 79, initial_indent=f"   ({letter}) ", subsequent_indent=" " * 7)
            for letter, choice in options
        ]
    return "\n".join(lines)


def _table(problem: Problem) -> list[str]:
    given = {name: cells for name, cells in problem.columns.items() if any(cells)}
    width = max(map(len, given))
    return [f"  {name:<{width}}{_cells(cells)}" for name, cells in given.items()]


def _system(problem: Problem) -> list[str]:
    """A, b and any weights, side by side."""
    data = problem.data
    vectors = {"b": data.response, WEIGHTS: data.weights}
    matrices = {"A": data.layout.columns} | {name: [v] for name, v in vectors.items() if v}
    count, lines = len(data.layout.columns[0]), []
    for i in range(count):
        labels = (f"{name} =" if i == (count - 1) // 2 else "" for name in matrices)
        rows = (_cells([str(column[i]) for column in columns]) for columns in matrices.values())
        lines.append("  " + "   ".join(map("{:<3} [{} ]".format, labels, rows)))
    return lines


def _cells(cells: Sequence[str]) -> str:
    return "".join(f"{cell:>4}" for cell in cells)

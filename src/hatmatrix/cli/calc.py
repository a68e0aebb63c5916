"""hatmatrix calc"""

import json
import re
import sys
from argparse import ArgumentParser, Namespace

from hatmatrix.errors import TextError
from hatmatrix.language import Known, LineKind, LineResult, Scope, calculate
from hatmatrix.language.tree import equated
from hatmatrix.notation import PRESETS, NumberStyle
from hatmatrix.typeset.entries import is_rounded_in
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter


def configure(parser: ArgumentParser) -> None:
    parser.set_defaults(data=None, example=None)
    parser.add_argument(
        "-e",
        dest="lines",
        action="append",
        required=True,
        metavar="LINE",
        help="an expression, a definition or a claim; repeat for more",
    )
    parser.add_argument("--json", action="store_true", help="print every entry as JSON")
    parser.add_argument("--notation", choices=PRESETS, help="the letters")
    # A line such as -X'y starts with a minus sign, and is no option.
    parser._negative_number_matcher = re.compile(r"-[^-]")


def run(arguments: Namespace) -> int:
    results = calculate(arguments.lines, _scope(arguments))
    replies = list(map(_reply if arguments.json else _text, results))
    print(
        json.dumps(replies, ensure_ascii=False) if arguments.json else "\n".join(map(str, replies))
    )
    faults = [(k, result) for k, result in enumerate(results, 1) if result.kind is LineKind.FAULT]
    for number, result in faults:
        reason = _message(result)
        if result.span and result.span.end:
            reason = str(TextError(reason, result.span.start, result.text))
        print(f"hatmatrix: line {number}: {reason}", file=sys.stderr)
    return 2 if faults else 0


def _scope(arguments: Namespace) -> Scope:
    notation = PRESETS.get(arguments.notation)
    if not arguments.data and not arguments.example:
        return Scope.free(notation)
    from hatmatrix.cli.data import load_data
    from hatmatrix.regression import derive

    return Scope.strictly_of(derive(load_data(arguments).document), notation)


def _message(result: LineResult) -> str:
    return TreeWriter(result.scope.notation).prose(result.explanation, Plain())


def _reply(result: LineResult) -> dict[str, object]:
    value, general = result.value, result.general
    return {
        "value": value.strings() if value else None,
        "exact": value.exact if value else None,
        "holds": result.holds,
        "general": general.verdict if general else None,
        "holds_if": general.holds_if if general else None,
        "message": _message(result),
    }


def _text(result: LineResult) -> str:
    line, value, style = result.worked, result.value, NumberStyle()
    if line and value and not is_rounded_in(value, style):
        is_long = is_rounded_in(value, NumberStyle(decimals=True))
        line = equated(*line.sides, Known(value, decimals=True)) if is_long else line
    text = TreeWriter(result.scope.notation).prose((line,), Plain()) if line else result.text
    return f"{text}\n  {_message(result)}" if result.message else text

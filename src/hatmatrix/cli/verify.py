"""hatmatrix verify"""

import json
import re
from argparse import ArgumentParser, Namespace

from hatmatrix.notation import PRESETS, listed
from hatmatrix.practice.lines import verify
from hatmatrix.typeset import Context, Plain, Printer


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("line", metavar='"LEFT = RIGHT"', help='such as "HX = X"')
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.add_argument("--notation", choices=PRESETS, default="statistics", help="the letters")
    # A line such as -e=Hy-y starts with a minus sign, and is no option.
    parser._negative_number_matcher = re.compile(r"-[^-].*=")


def run(arguments: Namespace) -> int:
    notation = PRESETS[arguments.notation]
    judgement = verify(arguments.line, notation)
    printer = Printer(Plain(), Context(judgement.values, notation))
    message = printer.prose(judgement.message)
    if judgement.example:
        *data, outcome = map(printer.line, judgement.example)
        message += f" For {listed(data)}: {outcome}."
    reply = {"verdict": judgement.verdict, "mistake": judgement.mistake, "message": message}
    as_text = f"{judgement.verdict}: {message}"
    print(json.dumps(reply, ensure_ascii=False) if arguments.json else as_text)
    return 0

"""hatmatrix verify"""

import json
import re
from argparse import ArgumentParser, Namespace

from hatmatrix.language import verify
from hatmatrix.notation import PRESETS
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("line", metavar='"LEFT = RIGHT"', help='such as "HX = X"')
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.add_argument("--notation", choices=PRESETS, default="statistics", help="the letters")
    # A line such as -e=Hy-y starts with a minus sign, and is no option.
    parser._negative_number_matcher = re.compile(r"-[^-].*[=<>≤≥≠]")


def run(arguments: Namespace) -> int:
    notation = PRESETS[arguments.notation]
    judgement = verify(arguments.line, notation)
    message = TreeWriter(notation).prose(judgement.explanation, Plain())
    reply = {
        "verdict": judgement.verdict,
        "mistake": judgement.mistake,
        "message": message,
        "holds_if": judgement.holds_if,
    }
    as_text = f"{judgement.verdict}: {message}"
    print(json.dumps(reply, ensure_ascii=False) if arguments.json else as_text)
    return 0

"""hatmatrix prove"""

import json
import re
from argparse import ArgumentParser, Namespace

from hatmatrix.language import Message
from hatmatrix.notation import PRESETS
from hatmatrix.proofs import LinkVerdict, hint, prove
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter


def configure(parser: ArgumentParser) -> None:
    example = "such as \"HX = X(X'X)^-1X'X = X\""
    parser.add_argument("chain", metavar='"A = B = C"', help=example)
    parser.add_argument("--json", action="store_true", help="print the verdicts as JSON")
    parser.add_argument("--notation", choices=PRESETS, default="statistics", help="the letters")
    # A chain such as -e=Hy-y starts with a minus sign, and is no option.
    parser._negative_number_matcher = re.compile(r"-[^-].*=")


def run(arguments: Namespace) -> int:
    notation = PRESETS[arguments.notation]
    proof = prove(arguments.chain, notation)

    def said(message: Message) -> str:
        return TreeWriter(notation).prose(message, Plain())

    links = [
        {
            "verdict": link.verdict,
            "rules": list(map(said, link.reasons)),
            "message": said(link.explanation),
            "mistake": link.judgement.mistake,
            "hint": said(hint(link)) if link.verdict is LinkVerdict.LEAP else None,
        }
        for link in proof.links
    ]
    if arguments.json:
        reply = {"proved": proof.proved, "holds_if": proof.goal.holds_if, "links": links}
        print(json.dumps(reply, ensure_ascii=False))
        return 0
    for number, link in enumerate(links, 1):
        print(f"{number}. {link['verdict']}: {link['message']} {link['hint'] or ''}".rstrip())
    print(said(proof.conclusion(notation)))
    return 0

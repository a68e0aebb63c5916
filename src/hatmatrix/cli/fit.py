"""hatmatrix fit"""

import json
import sys
from argparse import ArgumentParser, Namespace

from hatmatrix.api import FitResult
from hatmatrix.cli.data import add_data_arguments, load_data
from hatmatrix.export.summary import left_out_note
from hatmatrix.regression import derive


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print every result as JSON")


def run(arguments: Namespace) -> int:
    fit = derive(load_data(arguments).document).strict_fit()
    result = FitResult(fit)
    if note := left_out_note(fit.design):
        print(note, file=sys.stderr)
    print(json.dumps(result.to_json(), ensure_ascii=False) if arguments.json else result)
    return 0

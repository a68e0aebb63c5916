"""hatmatrix fit"""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from hatmatrix.api import FitResult
from hatmatrix.cli.data import add_data_arguments, load_data
from hatmatrix.document import Document
from hatmatrix.regression import derive
from hatmatrix.summary.text import left_out_note


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print every result as JSON")


def run(arguments: Namespace) -> int:
    document = load_data(arguments).document
    fit = derive(document).strict_fit()
    if note := left_out_note(fit.design):
        print(note, file=sys.stderr)
    if arguments.json:
        print(json.dumps(FitResult(fit).to_json() | _symbolic(document), ensure_ascii=False))
        return 0
    print(FitResult(fit))
    for formulas in _symbolic(document).values():
        if formulas["beta"] is None:
            print(f"\nThe symbols cannot be left in. {formulas['notice']}")
            continue
        print("\nCoefficients, with the symbols left in:")
        for column, formula in zip(fit.design.columns, formulas["beta"], strict=True):
            print(f"  {column.name}: {formula or 'undefined'}")
    return 0


def _symbolic(document: Document) -> dict[str, Any]:
    if not document.symbols:
        return {}
    # This loads SymPy, which takes longer than all the rest of the command.
    from hatmatrix.algebra.symbolic import symbolic_json

    return {"symbolic": symbolic_json(document)}

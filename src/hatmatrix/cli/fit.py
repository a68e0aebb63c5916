"""hatmatrix fit"""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from hatmatrix.cli.data import add_data_arguments, add_notation_argument, load_document
from hatmatrix.document import Document
from hatmatrix.notation import NumberStyle
from hatmatrix.regression import Fit, Undefined, fit_once
from hatmatrix.summary.tabulation import Section, figure
from hatmatrix.summary.text import left_out_note, summary_text

if TYPE_CHECKING:
    from hatmatrix.regression.hypothesis import Hypothesis

_CONFIDENCE = 0.95
_MANY_ROWS = 2000


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    add_notation_argument(parser)
    parser.add_argument("--json", action="store_true", help="print every result as JSON")
    parser.add_argument(
        "--test",
        action="extend",
        nargs="+",
        metavar="EQUATION",
        help='test linear equations in the terms, such as "hp = disp", all together',
    )
    parser.add_argument(
        "--explain",
        action="store_true",
        help="also print what each coefficient means, PRESS, the VIFs and the correlations",
    )


def run(arguments: Namespace) -> int:
    document = load_document(arguments)
    fit = fit_once(document)
    if note := left_out_note(fit.design):
        print(note, file=sys.stderr)
    hypothesis = _hypothesis(fit, arguments.test, document) if arguments.test else None
    if arguments.json:
        _print_json(fit, hypothesis, document)
        return 0
    print(summary_text(fit))
    if arguments.explain:
        _explain(fit)
    if hypothesis:
        _print_test(hypothesis, document)
    for formulas in _symbolic(document).values():
        if formulas["beta"] is None:
            print(f"\nThe symbols cannot be left in. {formulas['notice']}")
            continue
        print("\nCoefficients, with the symbols left in:")
        for column, formula in zip(fit.design.columns, formulas["beta"], strict=True):
            print(f"  {column.name}: {formula or 'undefined'}")
    return 0


def _print_json(fit: Fit, hypothesis: "Hypothesis | None", document: Document) -> None:
    from hatmatrix.export.result import FitResult, tested

    results = FitResult(fit).to_json() | _symbolic(document)
    results |= {"hypothesis": tested(hypothesis)} if hypothesis else {}
    for k, (key, value) in enumerate(results.items()):
        print(", " if k else "{", f'"{key}": ', _json(value), sep="", end="")
    print("}")


def _json(value: object) -> str:
    """Over a list for many rows, the json module outlasts the fit. msgspec is slow to load."""
    if not isinstance(value, list) or len(value) < _MANY_ROWS:
        import json

        return json.dumps(value, ensure_ascii=False)
    import msgspec

    return msgspec.json.encode(value).decode()


def _hypothesis(fit: Fit, equations: list[str], document: Document) -> "Hypothesis":
    from hatmatrix.regression.hypothesis import Hypothesis

    return Hypothesis.typed(fit, "\n".join(equations), document.notation)


def _print_test(hypothesis: "Hypothesis", document: Document) -> None:
    from hatmatrix.summary.checking import hypothesis_section

    _print(hypothesis_section(hypothesis, _CONFIDENCE, document.notation, NumberStyle()))


def _explain(fit: Fit) -> None:
    from hatmatrix.regression.every_row import EveryRow
    from hatmatrix.summary.checking import collinearity_section, meaning_section

    press = EveryRow(fit).press
    reason = f", because {press.reason}" if isinstance(press, Undefined) else ""
    _print([f"PRESS: {figure(press, 4)}{reason}", *meaning_section(fit)])
    _print(collinearity_section(fit))


def _print(section: Section) -> None:
    for part in section:
        print("", *([part] if isinstance(part, str) else part.lines()), sep="\n")


def _symbolic(document: Document) -> dict[str, Any]:
    if not document.symbols:
        return {}
    # This loads SymPy, which takes longer than all the rest of the command.
    from hatmatrix.algebra.symbolic import symbolic_json

    return {"symbolic": symbolic_json(document)}

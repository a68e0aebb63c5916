"""DATA and its options, which mean the same in every command."""

import re
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields

from hatmatrix.document import Document
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import Loaded, Options, load, load_example
from hatmatrix.files.importing.options import DELIMITERS
from hatmatrix.files.loading import weighted
from hatmatrix.notation import PRESETS
from hatmatrix.syntax import read_number
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.dates import DateOrder


def add_data_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("data", nargs="?", metavar="DATA", help="a data file or saved document")
    source.add_argument("--example", metavar="NAME", help="a built-in example, such as duke-forest")
    parser.add_argument("--formula", metavar="F", help='the model, such as "y ~ x + I(x^2)"')
    parser.add_argument(
        "--symbol",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a letter that cells may use, such as a=3; repeat for more",
    )
    parser.add_argument("--weights", metavar="EXPR", help='a column, or arithmetic such as "1/x^2"')
    parser.add_argument("--ridge", metavar="NUMBER", help="λ, the penalty on the coefficients")
    # A number such as -1/2, or an equation such as -hp=1, starts with a minus and is no option.
    parser._negative_number_matcher = re.compile(r"-[^-]")
    option = parser.add_argument_group("for a file that can be read in several ways").add_argument
    option("--sheet", metavar="NAME", help="the sheet of a workbook, by name or number")
    option("--delimiter", choices=list(DELIMITERS), help="what separates the cells")
    option("--decimal", choices=["point", "comma"], help="the decimal mark")
    option("--header", choices=["yes", "no"], help="whether the first row names the columns")
    option("--totals", choices=["yes", "no"], help="whether a row in doubt is totals")
    option("--encoding", metavar="NAME", help="such as cp1250")
    option("--range", metavar="CELLS", help="where the table is, such as B3:D20")
    option("--variables", choices=["columns", "rows"], help="which way each variable runs")
    option("--hidden-rows", choices=["use", "skip"], help="for rows that a sheet hides")
    option("--dates", choices=[order.value for order in DateOrder], help="for 03/01/2024")
    option("--response", metavar="COLUMN", help="by name or number, when there is no formula")
    option(
        "--type",
        action="append",
        default=[],
        metavar="COLUMN=TYPE",
        help=f"one of {', '.join(ColumnType)}; repeat for more",
    )


def add_notation_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--notation", choices=PRESETS, help="the letters (default: DATA’s own)")


def load_document(arguments: Namespace) -> Document:
    """For a command that also has `--notation`."""
    document = load_data(arguments).document
    if not arguments.notation:
        return document
    from hatmatrix.practice import in_notation

    return in_notation(document, PRESETS[arguments.notation])


def read_options(arguments: Namespace) -> Options:
    names = {field.name for field in fields(Options)}
    options = Options(**{name: value for name, value in vars(arguments).items() if name in names})
    for assignment in arguments.type:
        if "=" not in assignment:
            raise UserError(
                f"--type takes a column and a type, as in dose=category, not {quoted(assignment)}."
            )
        options = options.answered("type", assignment)
    return options


def load_data(arguments: Namespace) -> Loaded:
    if not arguments.data and not arguments.example:
        raise UserError("Name a data file, or use --example NAME.")
    symbols = dict(map(_symbol, arguments.symbol))
    source = load_example(arguments.example) if arguments.example else arguments.data
    loaded = load(source, arguments.formula, read_options(arguments), symbols)
    is_guess = not (arguments.formula or arguments.example)
    loaded = weighted(loaded, arguments.weights, arguments.ridge, is_guess)
    for notice in loaded.notices:
        print(notice, file=sys.stderr)
    if loaded.response_taken:
        advice = "Choose another with --response or --formula."
        print(f"Took {loaded.response_taken} as the response. {advice}", file=sys.stderr)
    return loaded


def _symbol(assignment: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in assignment.partition("="))
    if not re.fullmatch(r"[^\W\d_]\w*", name) or not value:
        raise UserError(f"--symbol takes a name and a value, as in a=3, not {quoted(assignment)}.")
    try:
        read_number(value)
    except UserError as error:
        raise UserError(f"--symbol {name}: {error}") from None
    return name, value

"""DATA and its options, which mean the same in every command."""

import sys
from argparse import ArgumentParser, Namespace

from hatmatrix.errors import UserError
from hatmatrix.files import Loaded, load, load_example


def add_data_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("data", nargs="?", metavar="DATA", help="a data file or saved document")
    source.add_argument("--example", metavar="NAME", help="a built-in example, such as duke-forest")
    parser.add_argument("--formula", metavar="F", help='the model, such as "y ~ x + I(x^2)"')


def load_data(arguments: Namespace) -> Loaded:
    if not arguments.data and not arguments.example:
        raise UserError("Name a data file, or use --example NAME.")
    source = load_example(arguments.example) if arguments.example else arguments.data
    loaded = load(source, arguments.formula)
    for notice in loaded.notices:
        print(notice, file=sys.stderr)
    return loaded

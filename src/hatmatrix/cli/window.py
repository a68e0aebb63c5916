"""hatmatrix, with no subcommand: the window."""

import os
from argparse import ArgumentParser, Namespace

from hatmatrix.cli.data import add_data_arguments, load_data


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)


def run(arguments: Namespace) -> int:
    loaded = load_data(arguments) if arguments.data or arguments.example else None
    os.environ["QT_API"] = "pyside6"
    from hatmatrix.ui.application import open_window

    open_window(loaded)
    return 0

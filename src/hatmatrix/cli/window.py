"""hatmatrix, with no subcommand: the window."""

import gc
import sys
import traceback
from argparse import ArgumentParser, Namespace
from operator import methodcaller
from pathlib import Path

from hatmatrix import __version__
from hatmatrix.cli.binding import choose_binding
from hatmatrix.cli.data import add_data_arguments, load_data, read_options
from hatmatrix.files import Loaded
from hatmatrix.ui import forgetting_sources


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument(
        "--ask",
        action="store_true",
        help="open DATA as the File menu does, with any question or problem in the window",
    )
    parser.add_argument(
        "--self-test",
        action="store_true",
        help="check this installation: open an example, typeset it, draw it, and exit",
    )


def run(arguments: Namespace) -> int:
    choose_binding()
    if arguments.self_test:
        return _self_test()
    source: Loaded | methodcaller | None = None
    if arguments.ask and arguments.data:
        # A document that was double-clicked has no terminal to complain in.
        path, options = Path(arguments.data), read_options(arguments)
        source = methodcaller("open_file", path, arguments.formula, options)
    elif arguments.data or arguments.example:
        source = loaded = load_data(arguments)
        if loaded.questions and loaded.request and not arguments.symbol:
            request = loaded.request
            source = methodcaller("open_file", request.source, request.formula, request.options)
    # The libraries' objects last for good. Going through them again stalls the window for 0.1 s.
    gc.disable()
    with forgetting_sources():
        from hatmatrix.ui.shell.application import open_window

    gc.freeze()
    gc.enable()
    open_window(source)
    return 0


def _self_test() -> int:
    # An exception in a slot or in painting goes to the hook, and never to the caller.
    faults: list[BaseException] = []
    hook, sys.excepthook = sys.excepthook, lambda kind, error, trace: faults.append(error)
    try:
        from hatmatrix.ui.shell.self_test import self_test

        for step in self_test():
            if faults:
                break
            print(f"ok  {step}", flush=True)
    except Exception as error:
        faults.append(error)
    finally:
        sys.excepthook = hook
    if faults:
        traceback.print_exception(faults[0])
    print(f"Hat Matrix {__version__} {'FAILED' if faults else 'passed'} its self-test.")
    return 1 if faults else 0

"""The `hatmatrix` command. A subcommand is a module here, with `configure` and `run`."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from hatmatrix import __version__
from hatmatrix.errors import UserError

COMMANDS = {
    "fit": "print a summary of the fit, or every result as JSON",
    "simulate": "draw many samples, and see how the estimates vary",
    "export": "write a report, a script, a table or a picture",
    "check": "mark a hand calculation",
    "calc": "work out matrix expressions exactly",
    "verify": "judge a line of matrix algebra",
    "prove": "check a proof, link by link",
    "practice": "make practice problems and worksheets",
    "assign": "issue homework, with each student’s own numbers",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Python need not search the modules for garbage as it exits, which takes a tenth of a fit.
    atexit.register(gc.freeze)
    # The products of floats are small, and extra threads would spin between them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "window"
    # Imports and long tables make many objects and no garbage, so collecting often only costs.
    gc.set_threshold(500_000 if name in COMMANDS else 50_000)
    command = import_module(f"{__name__}.{name}")
    parser = _parser(name)
    command.configure(parser)
    if name == "calc" and (
        {"-h", "--help"} & {*arguments} or parser.parse_known_args(arguments)[1]
    ):
        # Its DATA is optional, and the readers of files take longer to load than most lines take.
        import_module(f"{__name__}.data").add_data_arguments(parser)
    try:
        status: int = command.run(parser.parse_args(arguments))
    except UserError as error:
        print(f"hatmatrix: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python must not try to flush again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser(name: str) -> argparse.ArgumentParser:
    if name in COMMANDS:
        return argparse.ArgumentParser(f"hatmatrix {name}", description=COMMANDS[name])
    listing = "\n".join(f"  hatmatrix {key:<9} {purpose}" for key, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "hatmatrix",
        description="Open the tutor for least squares in matrix form.",
        epilog=f"other commands, each with its own --help:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"hatmatrix {__version__}")
    return parser

"""What the checks of installed copies have in common."""

import os
import subprocess
import sys
import venv
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONSTRAINTS = ROOT / "installers" / "constraints.txt"


def run(*command, status=0, **options):
    """Returns what the command printed, or stops the check if it exits with another status."""
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, errors="replace", **options
    )
    if status is not None and done.returncode != status:
        sys.exit(f"{done.args} exited with {done.returncode}\n{done.stdout}\n{done.stderr}")
    return done.stdout


def expect(condition, claim):
    print("ok    " if condition else "FAILED", claim, file=sys.__stdout__, flush=True)
    if not condition:
        # Spyder replaces sys.exit with a function that does nothing.
        raise SystemExit(1)


def built(pattern, script):
    """The newest such package in dist/."""
    found = sorted((ROOT / "dist").glob(pattern), key=lambda path: path.stat().st_mtime)
    return found[-1] if found else sys.exit(f"First run: python installers/{script}")


def environment(folder):
    """The Python of a virtual environment, which is made if it is not there."""
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
    return python


@contextmanager
def running(*command, **options):
    """A program that is ended on the way out."""
    program = subprocess.Popen(list(map(str, command)), **options)
    try:
        yield program
    finally:
        program.terminate()
        program.wait()


@contextmanager
def display():
    """Environment variables for a screen of 1366×768 under Xvfb, with a window manager."""
    reader, writer = os.pipe()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    screen = ["Xvfb", *os.getenv("CHECK_DISPLAY", "").split(), "-screen", "0", "1366x768x24"]
    programs = [subprocess.Popen([*screen, "-displayfd", str(writer)], pass_fds=[writer], **quiet)]
    os.close(writer)
    try:
        with os.fdopen(reader) as pipe:
            variables = {**os.environ, "DISPLAY": f":{int(pipe.readline())}"}
        variables.pop("QT_QPA_PLATFORM", None)
        programs.append(subprocess.Popen(["openbox"], env=variables, **quiet))
        yield variables
    finally:
        for program in reversed(programs):
            program.terminate()
            program.wait()


def window_appears(title, variables):
    """Whether the tutor comes to show a document with this in its name."""
    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", f"{title}.* Hat Matrix$"]
    # xdotool gives up if any window goes while it is searching, as the last program's may.
    return any(run("timeout", "100", *search, env=variables, status=None) for _ in range(3))

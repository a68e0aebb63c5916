"""Install the last commit outside the checkout, from a wheel and from a git URL, and use it.

    python tests/checks/wheel_install.py

Needs Xvfb, openbox and xdotool.
"""

import subprocess
import tempfile
from pathlib import Path

from installing import CONSTRAINTS, ROOT, display, environment, expect, run, window_appears


def use(python, source, folder, variables):
    run(python, "-m", "pip", "install", "-c", CONSTRAINTS, source)
    program, options = python.with_name("hatmatrix"), {"cwd": folder, "env": variables}
    place = run(python, "-c", "import hatmatrix; print(hatmatrix.__file__)", **options)
    expect(place.startswith(str(folder)), f"installed from {source}")
    run(program, "--self-test", **options)
    window = subprocess.Popen([program, "--example", "duke-forest"], **options)
    try:
        expect(window_appears("Duke Forest", variables), "it opens the Duke Forest example")
    finally:
        window.terminate()
        window.wait()
    for suffix, mark in (
        (".pdf", b"%PDF"),
        (".png", b"PNG"),
        (".tex", b"document"),
        (".R", b"lm("),
    ):
        output = folder / f"duke{suffix}"
        run(program, "export", "--example", "duke-forest", "-o", output, **options)
        expect(mark in output.read_bytes(), f"it exports {output.name}")


def main(scratch):
    run("git", "clone", ROOT, scratch / "clone")
    wheel, git = (environment(scratch / name) for name in ("wheel", "git"))
    run(wheel, "-m", "pip", "wheel", "--no-deps", "-w", scratch, scratch / "clone")
    with display() as variables:
        variables["XDG_STATE_HOME"] = variables["XDG_CONFIG_HOME"] = str(scratch)
        use(wheel, next(scratch.glob("*.whl")), scratch / "wheel", variables)
        use(git, f"git+{ROOT.as_uri()}", scratch / "git", variables)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch).resolve())

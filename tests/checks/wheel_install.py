"""Install the last commit into empty environments, from a clone and a git URL, and use it.

    python tests/checks/wheel_install.py

Needs Xvfb, openbox and xdotool.
"""

import tempfile
from functools import partial
from pathlib import Path

from installing import CONSTRAINTS, ROOT, display, environment, expect, run, running
from using import lay_out_files, use_commands, use_window


def use(python, source, folder, variables):
    run(python, "-m", "pip", "install", *source)
    files = lay_out_files(folder / "files")
    program, options = python.with_name("hatmatrix"), {"cwd": files, "env": variables}
    place = run(python, "-c", "import hatmatrix; print(hatmatrix.__file__)", **options)
    expect(place.startswith(str(folder)), f"installed from {source[-1]}")
    run(program, "--self-test", **options)
    use_window(partial(running, program, "--ask", **options), variables)
    use_commands(partial(run, program, **options), partial(run, python, **options), files)


def main(scratch):
    run("git", "clone", ROOT, scratch / "clone")
    folder, git = (environment(scratch / name) for name in ("folder", "git"))
    with display() as variables:
        variables["XDG_STATE_HOME"] = variables["XDG_CONFIG_HOME"] = str(scratch)
        use(folder, [scratch / "clone"], scratch / "folder", variables)
        use(git, ["-c", CONSTRAINTS, f"git+{ROOT.as_uri()}"], scratch / "git", variables)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch).resolve())

"""Add the tutor to conda-forge's Spyder as the manual says, and use its pane under Xvfb.

    python tests/checks/spyder_pane.py [FOLDER]

FOLDER keeps the environment for the next run, and the screenshots. Needs micromamba, Xvfb,
openbox and xdotool.
"""

import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from installing import ROOT, display, expect, run, running
from using import lay_out_files, use_commands, use_window

# The full matplotlib would bring conda's own PySide6, and so hide one that we had added.
SPYDER = ["spyder", "matplotlib-base", "pandas", "pip"]
FIGURE = """
import matplotlib.pyplot as plt
figure = plt.figure()
figure.show()
plt.pause(0.5)
from matplotlib.backends.qt_compat import QT_API
print(QT_API, figure.canvas.isVisible())
"""


def install(prefix):
    python = prefix / "bin" / "python"
    if not python.exists():
        channel = ["--override-channels", "-c", "conda-forge"]
        run("micromamba", "create", "-qy", "-p", prefix, *channel, *SPYDER)
    before = set(run(python, "-m", "pip", "list", "--format=freeze").split())
    run(python, ROOT / "installers" / "add_to_spyder.py")
    after = run(python, "-m", "pip", "list", "--format=freeze")
    changed = {line for line in before - set(after.split()) if not line.startswith("hatmatrix")}
    expect("pyside" not in after.lower(), "installing adds no second binding")
    expect(not changed, f"and replaces {changed or 'nothing'}")
    expect("hatmatrix" not in run(python, "-m", "pip", "check", status=None), "pip is content")
    return python


def main(folder):
    python = install(folder / "conda")
    program = python.with_name("hatmatrix")
    with display() as variables, tempfile.TemporaryDirectory() as home:
        variables |= {"HOME": home, "XDG_STATE_HOME": home, "XDG_RUNTIME_DIR": home}
        # Spyder starts its console through the program that made the environment.
        variables["MAMBA_EXE"] = shutil.which("micromamba")
        files = lay_out_files(Path(home, "files"))
        options = {"cwd": files, "env": variables}
        expect("PyQt5 True" in run(python, "-c", FIGURE, **options), "matplotlib opens a window")
        expect("Qt 5" in run(program, "--self-test", **options), "`hatmatrix` runs on PyQt5")
        driver = Path(__file__).with_name("spyder_driver.py")
        for scene in ("use", "hidden", "lecture"):
            command = [python, driver, scene, folder, Path(home, "spyder")]
            status = subprocess.run(command, timeout=900, **options).returncode
            expect(status == 0, "Spyder closed cleanly")
        prompt = [python, Path(__file__).with_name("spyder_ipython.py")]
        expect(subprocess.run(prompt, **options).returncode == 0, "IPython too")
        use_window(partial(running, program, "--ask", **options), variables)
        use_commands(partial(run, program, **options), partial(run, python, **options), files)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())

"""Install the tutor beside real Spyder, use its pane under Xvfb, and run the tests on PyQt5.

    python tests/checks/spyder_pane.py [FOLDER]

FOLDER keeps the environment for the next run, and the screenshots. Needs Xvfb, openbox and,
for Qt 5, libxcb-xinerama0.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from installing import ROOT, display, environment, expect, run

# PyQt5 5.15.13 crashes on X11, and later versions of IPython open an error dialog in Spyder.
SPYDER = ["spyder==6.1.8", "PyQt5==5.15.11", "ipython<9.10", "pandas"]
TESTING = ["pytest", "pytest-qt", "hypothesis", "openpyxl"]


def main(folder):
    python = environment(folder)
    run(python, "-m", "pip", "install", *SPYDER, *TESTING, ROOT)
    with display() as variables, tempfile.TemporaryDirectory() as home:
        variables |= {"HOME": home, "XDG_STATE_HOME": home, "XDG_RUNTIME_DIR": home}
        driver = Path(__file__).with_name("spyder_driver.py")
        for scene in ("use", "hidden"):
            command = [python, driver, scene, folder, Path(home, "spyder")]
            status = subprocess.run(command, env=variables, cwd=home, timeout=900).returncode
            expect(status == 0, "Spyder closed cleanly")
        prompt = [python, Path(__file__).with_name("spyder_ipython.py")]
        expect(subprocess.run(prompt, env=variables, cwd=home).returncode == 0, "IPython too")
    tests = ["env", "QT_API=pyqt5", python, "-m", "pytest", "-q", "tests/ui", "tests/hosts"]
    expect(subprocess.run(tests, cwd=ROOT).returncode == 0, "the widget tests pass on PyQt5")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())

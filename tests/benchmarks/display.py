"""A real display for the timings, since the offscreen platform sends no pixel anywhere."""

import atexit
import os
import shutil
import subprocess
import sys


def start():
    """On Linux, an X server of the benchmark's own, unless QT_QPA_PLATFORM names a platform."""
    if sys.platform != "linux" or "QT_QPA_PLATFORM" in os.environ:
        return
    if not shutil.which("Xvfb"):
        sys.exit("Install Xvfb, or set QT_QPA_PLATFORM=xcb to use this desktop.")
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    atexit.register(server.terminate)
    os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")

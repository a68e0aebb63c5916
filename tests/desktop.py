"""The real program on a virtual screen of 1366×768, driven by real keys and mouse moves."""

import os
import subprocess
import sys
from contextlib import contextmanager


class Desktop:
    def __init__(self, display):
        self.environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, check=True, capture_output=True, timeout=60
        )
        return done.stdout.decode()

    def wait_for_title(self, pattern):
        """With no window manager, the keyboard has to be handed over explicitly."""
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", pattern).split()[0]
        self.xdotool("windowfocus", "--sync", window)

    @contextmanager
    def running(self, *arguments):
        command = [sys.executable, "-m", "hatmatrix", *map(str, arguments)]
        with subprocess.Popen(
            command, env=self.environment, stderr=subprocess.PIPE, text=True
        ) as program:
            try:
                self.wait_for_title("Hat Matrix$")
                yield program
            finally:
                program.kill()


@contextmanager
def virtual_desktop():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield Desktop(f":{server.stdout.readline().strip()}")
        finally:
            server.terminate()

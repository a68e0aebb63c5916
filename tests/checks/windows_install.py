"""Install, upgrade, use and uninstall the Windows packages from dist/, under Wine.

    python tests/checks/windows_install.py

Needs Debian's wine, wine64 and binutils-mingw-w64-x86-64, and Xvfb, openbox and xdotool.
"""

import os
import shutil
import tempfile
import time
import zipfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from select import select
from subprocess import PIPE, STDOUT, Popen

from installing import built, display, expect, run, window_appears
from using import lay_out_files, read_notices, use_commands, use_window

UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\HatMatrix"


class Wine:
    def __init__(self, scratch, variables):
        self.prefix = scratch / "wine"
        self.drive = self.prefix / "drive_c"
        # NumPy aborts on Wine's own C runtime, so it is given the bundled one.
        overrides = "ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe="
        wine = {"WINEPREFIX": str(self.prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": overrides}
        self.variables = variables | wine
        self.folder = scratch
        self.run("winecfg", "-v", "win10")
        self._add_random_numbers(scratch)

    @contextmanager
    def started(self, *command):
        """As from Explorer. On the way out, every program in this prefix is ended."""
        self.run("start", *command)
        yield
        run("wineserver", "-k", env=self.variables)
        self.wait()

    def run(self, *command, status=0):
        """Wine's services keep the pipe open, so it is read only while the program runs."""
        command = ["wine", *map(str, command)]
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": STDOUT}
        with Popen(command, env=self.variables, cwd=self.folder, **streams) as process:
            os.set_blocking(process.stdout.fileno(), False)
            output, deadline = b"", time.monotonic() + 900
            while process.poll() is None and time.monotonic() < deadline:
                select([process.stdout], [], [], 0.2)
                output += process.stdout.read() or b""
            process.kill()
            text = (output + (process.stdout.read() or b"")).decode(errors="replace")
        if process.returncode != status:
            expect(False, f"{command} exited with {process.returncode}\n{text}")
        return text

    def wait(self):
        """Until every program has ended, and the registry is on disk."""
        run("wineserver", "-w", env=self.variables)

    def traces(self):
        self.wait()
        files = [p for p in self.drive.rglob("*") if "hatmatrix" in p.name.lower().replace(" ", "")]
        hives = [hive.read_text(errors="replace").lower() for hive in self.prefix.glob("*.reg")]
        return files + [line for hive in hives for line in hive.splitlines() if "hatmatrix" in line]

    def _add_random_numbers(self, scratch):
        """Rust's standard library needs ProcessPrng, which Windows has and Wine 8 does not."""
        exports = scratch / "exports.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, exports)


def self_test(wine, folder):
    # Qt asks Windows for its accent colour, and aborts on Wine's answer.
    (folder / "hatmatrix-runtime/Lib/site-packages/sitecustomize.py").write_text(
        "from PySide6.QtGui import QGuiApplication\nQGuiApplication.setDesktopSettingsAware(False)"
    )
    return "passed its self-test" in wine.run(folder / "hatmatrix.cmd", "--self-test")


def for_all_users(wine, installer):
    folder = wine.drive / "Program Files" / "Hat Matrix"
    wine.run(installer, "/S", "/AllUsers")
    shortcuts = list(wine.drive.glob("ProgramData/**/Start Menu/Programs/Hat Matrix.lnk"))
    expect(folder.is_dir() and shortcuts, "it installs silently for all users, in the Start menu")
    expect(self_test(wine, folder), "the self-test passes")
    wine.run(folder / "Hat Matrix.exe", "--self-test")
    wine.run(folder / "Hat Matrix.exe", "--no-such-option", status=2)
    read_notices(folder / "NOTICES.txt")
    wine.folder = files = lay_out_files(wine.drive / "week 1")
    python = partial(wine.run, folder / "hatmatrix-runtime" / "python.exe", "-I", "-B")
    use_commands(partial(wine.run, folder / "hatmatrix.cmd"), python, files)
    launch = partial(wine.started, "/unix", folder / "Hat Matrix.exe")
    use_window(lambda name: launch(rf"C:\week 1\{name}"), wine.variables)

    document = files / "version-1.hatmatrix"
    with wine.started(r"C:\week 1\version-1.hatmatrix"):
        expect(window_appears("version-1", wine.variables), "a .hatmatrix file opens in it")
        wine.run(installer, "/S", "/AllUsers", status=3)
        wine.run(folder / "Uninstall Hat Matrix.exe", "/S", status=3)
        is_whole = (folder / "hatmatrix.cmd").exists()
        expect(is_whole, "while it is open, an upgrade and an uninstall each exit with 3")

    stale, example = folder / "hatmatrix-runtime/stale.py", folder / "examples" / document.name
    stale.touch()
    document.rename(example)
    wine.run(installer, "/S")
    expect(not stale.exists() and example.exists(), "an upgrade drops old files, keeps examples")
    example.unlink()
    wine.folder = wine.drive
    shutil.rmtree(files)
    wine.run(folder / "Uninstall Hat Matrix.exe", "/S")
    expect(not (folder / "hatmatrix-runtime").exists(), "an uninstall is over when it exits with 0")


def for_one_user(wine, installer):
    folder = wine.drive / "Chosen"
    wine.run(installer, "/S", "/CurrentUser", r"/D=C:\Chosen")
    wine.run("reg", "query", rf"HKCU\{UNINSTALL_KEY}")
    wine.run("reg", "query", rf"HKLM\{UNINSTALL_KEY}", status=1)
    shortcuts = list(wine.drive.glob("users/**/Start Menu/Programs/Hat Matrix.lnk"))
    expect(shortcuts and self_test(wine, folder), "it installs for one user, in a chosen folder")
    wine.run(folder / "Uninstall Hat Matrix.exe", "/S")
    wine.wait()
    expect(not folder.exists(), "the uninstaller removes itself and that folder")


def main(scratch):
    installer = built("*-setup.exe", "build_windows.py")
    portable = built("*-portable.zip", "build_windows.py")
    for package, most in ((installer, 70), (portable, 110)):
        size = package.stat().st_size / 1e6
        expect(size < most, f"{package.name} is {size:.1f} MB")
    with display() as variables:
        wine = Wine(scratch, variables)
        try:
            for install in (for_all_users, for_one_user):
                install(wine, installer)
                # A student's list of recent files is theirs, and is not the installer's to remove.
                wine.wait()
                for state in wine.drive.glob("users/*/AppData/Local/hatmatrix"):
                    shutil.rmtree(state)
                left = wine.traces()
                expect(not left, f"it uninstalls silently, leaving {left or 'no file and no key'}")
            with zipfile.ZipFile(portable) as archive:
                archive.extractall(wine.drive / "stick")
            expect(self_test(wine, wine.drive / "stick/Hat Matrix"), "the portable zip passes too")
        finally:
            run("wineserver", "-k", env=wine.variables, status=None)
            wine.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

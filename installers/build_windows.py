"""Build the Windows installer and the portable zip into dist/, on Debian.

python installers/build_windows.py
"""

import shutil
import tempfile
from pathlib import Path

from bundle import DIST, ICONS, RUNTIME, VERSION, WINDOWS, build, report, require, run
from project import HERE


def makensis(script, output, **names):
    names |= {"VERSION": VERSION, "RUNTIME": RUNTIME, "ICON": ICONS / "hatmatrix.ico"}
    definitions = [f"-D{name}={value}" for name, value in {**names, "OUTPUT": output}.items()]
    run("makensis", "-V2", "-WX", *definitions, HERE / "windows" / script)


def main():
    require(makensis="Debian's nsis")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "Hat Matrix")
        build(WINDOWS, folder, Path(scratch))
        makensis("launcher.nsi", folder / "Hat Matrix.exe")
        command = f'@"%~dp0{RUNTIME}\\python.exe" -I -B "%~dp0{RUNTIME}\\start.py" %*\n'
        (folder / "hatmatrix.cmd").write_text(command, newline="\r\n")
        stem = DIST / f"hatmatrix-{VERSION}-windows"
        installer = Path(f"{stem}-setup.exe")
        uninstaller = Path(scratch, "uninstaller.exe")
        makensis("uninstaller.nsi", uninstaller)
        makensis("installer.nsi", installer, FOLDER=folder, BUILT_UNINSTALLER=uninstaller)
        portable = shutil.make_archive(f"{stem}-portable", "zip", scratch, folder.name)
    report(installer, Path(portable))


if __name__ == "__main__":
    main()

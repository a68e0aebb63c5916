"""Install the .deb from dist/ in a clean Debian root, use it as a student, and remove it.

    sudo python tests/checks/deb_install.py

The root has only what the package depends on, so a missing dependency fails here. Needs
debootstrap, Xvfb, openbox, xdotool and weston.
"""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from installing import ROOT, built, display, expect, run, running
from using import lay_out_files, read_notices, use_commands, use_window

BARE = ["env", "-i", "PATH=/usr/sbin:/usr/bin", "DEBIAN_FRONTEND=noninteractive"]
# On a lab's machines, another program's Python may have left these behind.
STUDENT = ["HOME=/home/student", "PYTHONHOME=/opt/another", "PYTHONPATH=/opt/another"]
RUNTIME = "usr/lib/hatmatrix/hatmatrix-runtime"
UBUNTU_22_04 = {"GLIBC": (2, 35), "GLIBCXX": (3, 4, 30), "CXXABI": (1, 3, 13)}
"""The newest symbols that its C and C++ libraries have."""


@contextmanager
def wayland(root):
    """A compositor with no screen and no X11. Gives the variables that reach it within `root`."""
    folder = root / "tmp" / "wayland"
    folder.mkdir()
    command = ["weston", "--backend=headless-backend.so", "--socket=screen", "--no-config"]
    variables = os.environ | {"XDG_RUNTIME_DIR": str(folder)}
    with running(*command, env=variables, stderr=subprocess.DEVNULL) as compositor:
        while compositor.poll() is None and not (folder / "screen").exists():
            time.sleep(0.1)
        for path in (folder / "screen", folder):
            os.chown(path, 1234, 1234)
            path.chmod(0o700)
        yield ["XDG_RUNTIME_DIR=/tmp/wayland", "WAYLAND_DISPLAY=screen"]


def check_symbols(folder):
    binaries = [*folder.rglob("*.so*"), folder / "bin" / "python"]
    headers = run("objdump", "-p", *binaries, status=None)
    for library, newest in UBUNTU_22_04.items():
        versions = re.findall(rf" {library}_([\d.]+)\n", headers)
        needed = max(tuple(map(int, version.split("."))) for version in versions)
        expect(needed <= newest, f"it needs {library} {needed}, which Ubuntu 22.04 has")


def main(root):
    deb, tarball = built("*.deb", "build_linux.py"), built("*linux*.tar.gz", "build_linux.py")

    def administrator(*command):
        return run("chroot", root, *BARE, *command)

    # The student owns nothing, so both the program's folder and the home folder are read-only.
    as_student = ["chroot", "--userspec=1234:1234", root, "env", "-C", "/tmp/files"]
    as_student += [*BARE, *STUDENT]
    student = partial(run, *as_student)

    run("debootstrap", "--variant=minbase", "bookworm", root)
    root.chmod(0o755)
    (root / "home" / "student").mkdir()
    files = lay_out_files(root / "tmp" / "files")
    shutil.copy(deb, root / "tmp")
    administrator("apt-get", "install", "-y", "--no-install-recommends", f"/tmp/{deb.name}")
    expect(not (root / "usr/bin/python3").exists(), f"{deb.name} installs where there is no Python")
    expect(
        "on offscreen" in student("hatmatrix", "--self-test"), "the self-test passes, no display"
    )
    with display() as variables:
        screen = f"DISPLAY={variables['DISPLAY']}"
        expect("on xcb" in student(screen, "hatmatrix", "--self-test"), "and passes on X11")
        use_window(partial(running, *as_student, screen, "hatmatrix", "--ask"), variables)
        run("tar", "-xzf", tarball, "-C", root / "opt")
        (root / "opt" / "hatmatrix").rename(root / "opt" / "any name é")
        portable = student(screen, "/opt/any name é/hatmatrix", "--self-test")
        expect("on xcb" in portable, f"so does {tarball.name}, from a folder of any name")
    with wayland(root) as screen:
        for program in ("hatmatrix", "/opt/any name é/hatmatrix"):
            said = student(*screen, program, "--self-test")
            expect("on wayland" in said, f"{program} passes under Wayland alone")
    python = partial(student, f"/{RUNTIME}/bin/python", "-I", "-B")
    use_commands(partial(student, "hatmatrix"), python, files)
    read_notices(root / "usr/lib/hatmatrix/NOTICES.txt")
    check_symbols(root / RUNTIME)

    for folder, program in (
        ("usr/share/hatmatrix/examples", "hatmatrix"),
        ("opt/any name é/examples", "/opt/any name é/hatmatrix"),
    ):
        (root / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "resources/examples/mean.hatmatrix", root / folder / "week-1.hatmatrix")
        expect("y ~ 1" in student(program, "fit", "--example", "week-1"), f"it reads /{folder}")
        shutil.rmtree(root / folder)
    (root / "usr/share/hatmatrix").rmdir()
    globs = (root / "usr/share/mime/globs2").read_text()
    expect("application/x-hatmatrix:*.hatmatrix" in globs, "the file type is registered")
    entry, icon = "applications/hatmatrix.desktop", "icons/hicolor/scalable/apps/hatmatrix.svg"
    expect(all((root / "usr/share" / n).exists() for n in (entry, icon)), "so are entry and icon")

    administrator("apt-get", "purge", "-y", "hatmatrix")
    expect(not list((root / "usr").rglob("*hatmatrix*")), "removing it leaves nothing")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

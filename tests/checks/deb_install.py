"""Install the .deb from dist/ in a clean Debian root, use it as a student, and remove it.

    sudo python tests/checks/deb_install.py

The root has only what the package depends on, so a missing dependency fails here. Needs
debootstrap, Xvfb and openbox.
"""

import shutil
import tempfile
from pathlib import Path

from installing import ROOT, built, display, expect, run

BARE = ["env", "-i", "PATH=/usr/sbin:/usr/bin", "DEBIAN_FRONTEND=noninteractive"]


def main(root):
    deb, tarball = built("*.deb", "build_linux.py"), built("*linux*.tar.gz", "build_linux.py")

    def administrator(*command):
        return run("chroot", root, *BARE, *command)

    def student(*command, **options):
        """Owns nothing, so both the program's folder and the home folder are read-only."""
        user = ["chroot", "--userspec=1234:1234", root, *BARE, "HOME=/home/student"]
        return run(*user, *command, **options)

    run("debootstrap", "--variant=minbase", "bookworm", root)
    root.chmod(0o755)
    (root / "home" / "student").mkdir()
    shutil.copy(deb, root / "tmp")
    administrator("apt-get", "install", "-y", "--no-install-recommends", f"/tmp/{deb.name}")
    expect(not (root / "usr/bin/python3").exists(), f"{deb.name} installs where there is no Python")
    expect(
        "on offscreen" in student("hatmatrix", "--self-test"), "the self-test passes, no display"
    )
    with display() as variables:
        screen = f"DISPLAY={variables['DISPLAY']}"
        expect("on xcb" in student(screen, "hatmatrix", "--self-test"), "and passes on X11")
        run("tar", "-xzf", tarball, "-C", root / "opt")
        (root / "opt" / "hatmatrix").rename(root / "opt" / "any name é")
        portable = student(screen, "/opt/any name é/hatmatrix", "--self-test")
        expect("on xcb" in portable, f"so does {tarball.name}, from a folder of any name")
    student("hatmatrix", "export", "--example", "duke-forest", "-o", "/tmp/duke.pdf")
    expect((root / "tmp/duke.pdf").read_bytes().startswith(b"%PDF"), "it exports a PDF")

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

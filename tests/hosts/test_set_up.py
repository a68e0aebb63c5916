"""installers/run.py, on machines that are not like this one."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[2] / "installers" / "run.py"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y libxcb-cursor0"),
        ("dnf", "sudo dnf install -y xcb-util-cursor"),
    ],
)
def test_without_rights_the_exact_command_is_printed(manager, command):
    prepare = runpy.run_path(str(SCRIPT))["prepare_system"]
    prepare.__globals__.update(
        loads=lambda library: "cursor" not in library,
        succeeds=lambda command: True,
        os=SimpleNamespace(geteuid=lambda: 1000),
        shutil=SimpleNamespace(which=lambda program: program == manager),
    )
    with pytest.raises(SystemExit) as stop:
        prepare(testing=False)
    assert f"\n  {command}\n" in str(stop.value)

"""The round trip of an assignment through the commands, for a whole simulated class.

Run: python tests/benchmarks/classes.py [STUDENTS ...] [--paper none]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from homework.classroom import TASKS, hand_in, surprises

DATA = {"four points": "--example=first-line", "98 houses": "--example=duke-forest"}
COMMAND = "import sys; from hatmatrix.cli import main; sys.exit(main())"


def timed(folder, *arguments):
    """What it printed, and its seconds, processor seconds and largest process. Linux only."""
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, *arguments], cwd=folder, stdout=subprocess.PIPE
    ) as process:
        out = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    wall, processor = time.perf_counter() - start, used.ru_utime + used.ru_stime
    return out, f"{wall:.1f} s ({processor:.1f} s), {used.ru_maxrss / 1000:.0f} MB"


def round_trip(folder, data, size, paper):
    ids = [f"{k:05}" for k in range(size)]
    (folder / "tasks.json").write_text(json.dumps(TASKS))
    (folder / "roster.csv").write_text("id,name\n" + "".join(f"{k},Student {k}\n" for k in ids))
    options = ("--tasks", "tasks.json", "--roster", "roster.csv", "--seed", "1", "-o", "hw")
    _, issuing = timed(folder, "assign", data, *options, "--paper", paper)
    expected, unread = hand_in(folder / "hw", folder / "in", ids)
    out, marking = timed(folder, "check", "in", "--against", "hw", "-o", "marks.csv", "--json")
    return issuing, marking, surprises(json.loads(out), expected, unread)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", nargs="*", type=int, default=[300, 3000])
    parser.add_argument("--paper", default="a4")
    arguments = parser.parse_args()
    print("| Data | Students | Issuing | Marking | Not as expected |\n|---|---|---|---|---|")
    faults = []
    for size in arguments.sizes:
        for title, data in DATA.items():
            with tempfile.TemporaryDirectory() as folder:
                issuing, marking, found = round_trip(Path(folder), data, size, arguments.paper)
            print(f"| {title} | {size:,} | {issuing} | {marking} | {len(found)} |", flush=True)
            faults += found
    print(*faults[:10], sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())

"""Simulated students on every skill: python tests/benchmarks/skills.py [COUNT [SKILL …]]"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from practice.simulated.trial import STUDENTS, Findings, try_problem


def main(count=200, *names):
    findings = Findings()
    for seed in range(int(count)):
        for name in names or STUDENTS:
            try_problem(name, seed, findings)
            while findings.faults:
                print(*findings.faults.pop(0), sep=" | ", flush=True)
        print(f"{seed + 1} of {count}", end="\r", file=sys.stderr)
    for kind, number in sorted(findings.counts.items()):
        print(f"{number:>8,} {kind}")


if __name__ == "__main__":
    main(*sys.argv[1:])

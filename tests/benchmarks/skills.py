"""Simulated students on every skill: python tests/benchmarks/skills.py [COUNT [SKILL …]]"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from practice.simulated.trial import STUDENTS, Findings, try_problem


def main(count=200, *names):
    findings = Findings()
    for name in names or STUDENTS:
        for seed in range(int(count)):
            try_problem(name, seed, findings)
    for fault in findings.faults:
        print(*fault, sep=" | ")
    for kind, number in sorted(findings.counts.items()):
        print(f"{number:>8,} {kind}")


if __name__ == "__main__":
    main(*sys.argv[1:])

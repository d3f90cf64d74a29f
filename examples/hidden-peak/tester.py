"""tester.py PROGRAM... < INPUT > OUTPUT: plays one game, and prints the score on stderr.

The solver reads N. Twenty times it then prints `x y`, and reads that place's distance from the
peak. The nearer its best probe, the higher the score.
"""

import math
import subprocess
import sys

PROBES = 20


def play(solver: subprocess.Popen, n: int, peak: list[int]) -> int:
    print(n, file=solver.stdin, flush=True)
    nearest = math.inf
    for probe in range(1, PROBES + 1):
        line = solver.stdout.readline()
        print(line, end="")
        words = line.split()
        if len(words) != 2 or not all(word.isdecimal() and int(word) < n for word in words):
            raise ValueError(f"probe {probe}: expected x and y below {n}, found {line.strip()!r}")
        distance = math.dist(peak, [int(word) for word in words])
        nearest = min(nearest, distance)
        print(distance, file=solver.stdin, flush=True)
    return round(1e6 / (1 + 100 * nearest / n))


n, *peak = map(int, sys.stdin.read().split())
solver = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
try:
    score = play(solver, n, peak)
    solver.wait()
except (ValueError, BrokenPipeError) as error:
    print(error, file=sys.stderr)
    score = 0
print(f"Score = {score}", file=sys.stderr)

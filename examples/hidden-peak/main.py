"""Steps along each axis in turn; after a step that does not help, turns round and takes a shorter one."""

import os

SHRINK = float(os.environ.get("SHRINK", 0.6))


def probe(place: list[int]) -> float:
    print(*place, flush=True)
    return float(input())


n = int(input())
best = [n // 2, n // 2]
nearest = probe(best)
steps = [n / 4, n / 4]
for turn in range(19):
    axis = turn % 2
    trial = list(best)
    trial[axis] = min(n - 1, max(0, round(best[axis] + steps[axis])))
    distance = probe(trial)
    if distance < nearest:
        best, nearest = trial, distance
    else:
        steps[axis] *= -SHRINK

"""gen.py SEEDS: writes in/0000.txt, in/0001.txt, ... for the lines of SEEDS.

An input is `N M`, then M edges `u v weight`.
"""

import random
import sys
from pathlib import Path


def generate(seed: int) -> str:
    rng = random.Random(seed)
    n = 100 * (1 + seed % 3)
    edges = [(*rng.sample(range(n), 2), rng.randint(1, 100)) for _ in range(4 * n)]
    return f"{n} {len(edges)}\n" + "".join(f"{u} {v} {w}\n" for u, v, w in edges)


Path("in").mkdir(exist_ok=True)
for line, seed in enumerate(Path(sys.argv[1]).read_text().split()):
    Path(f"in/{line:04}.txt").write_text(generate(int(seed)))

"""vis.py INPUT OUTPUT: prints the score, and draws the cut in vis.html.

An output is N numbers: the side, 0 or 1, of each point.
"""

import sys
from pathlib import Path

n, m, *numbers = map(int, Path(sys.argv[1]).read_text().split())
edges = list(zip(numbers[::3], numbers[1::3], numbers[2::3]))
sides = Path(sys.argv[2]).read_text(errors="replace").split()

if len(sides) != n or not set(sides) <= {"0", "1"}:
    print(f"expected {n} numbers, each 0 or 1")
    print("Score = 0")
    sys.exit()


def place(point: int, end: int) -> str:
    return f'x{end}="{100 + 400 * int(sides[point]) + point * 37 % 80}" y{end}="{400 * point // n}"'


lines = "".join(
    f'<line {place(u, 1)} {place(v, 2)} stroke="{"tomato" if sides[u] == sides[v] else "steelblue"}"/>'
    for u, v, _ in edges
)
Path("vis.html").write_text(f'<svg viewBox="0 0 680 400" stroke-opacity="0.4">{lines}</svg>')
print(f"Score = {sum(w for u, v, w in edges if sides[u] != sides[v])}")

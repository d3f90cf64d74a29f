"""gen.py SEED: prints the size N of the field, and the peak's place, which only the tester reads."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
n = rng.choice([1000, 3000, 10000])
print(n)
print(rng.randrange(n), rng.randrange(n))

/** One annealer in each language. It reads the clock every EVERY steps, stops after MS, and prints how many steps it made. */

/** With CRASH, it fails late, at a step that depends on its clock and its random seed, and logs that step first. */
const CPP = `#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>
int main() {
  const auto start = std::chrono::steady_clock::now();
  const long ms = atol(getenv("MS")), every = atol(getenv("EVERY")), crash = atol(getenv("CRASH"));
  unsigned long state = std::random_device{}() | 1, steps = 0, sum = 0;
  std::vector<int> cells(8);
  for (double done = 0; done < 1; steps += every) {
    done = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / ms;
    for (int step = 0; step < every; step++) {
      for (int round = 0; round < 4; round++) state ^= state << 13, state ^= state >> 7, state ^= state << 17;
      sum += state % 1000 > 1000 * done ? state % 7 : 0;
    }
    if (crash && done > 0.6 && sum % 64 == 0) fprintf(stderr, "crash at %lu %lu\\n", steps, sum), cells[1L << 40] = 1;
  }
  printf("%lu %lu\\n", steps, sum);
}`;
const C = `#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
static double now(void) { struct timeval time; gettimeofday(&time, NULL); return time.tv_sec * 1e3 + time.tv_usec / 1e3; }
int main(void) {
  const double start = now();
  const long ms = atol(getenv("MS")), every = atol(getenv("EVERY")), crash = atol(getenv("CRASH"));
  unsigned long state = time(NULL) | 1, steps = 0, sum = 0;
  int *volatile cells = NULL;
  for (double done = 0; done < 1; steps += every) {
    done = (now() - start) / ms;
    for (int step = 0; step < every; step++) {
      for (int round = 0; round < 4; round++) state ^= state << 13, state ^= state >> 7, state ^= state << 17;
      sum += state % 1000 > 1000 * done ? state % 7 : 0;
    }
    if (crash && done > 0.6 && sum % 64 == 0) fprintf(stderr, "crash at %lu %lu\\n", steps, sum), *cells = 1;
  }
  printf("%lu %lu\\n", steps, sum);
}`;
const RUST = `use std::hash::{BuildHasher, Hasher};
fn main() {
    let start = std::time::Instant::now();
    let [ms, every, crash] = ["MS", "EVERY", "CRASH"].map(|name| std::env::var(name).unwrap().parse::<u64>().unwrap());
    let mut state = std::collections::hash_map::RandomState::new().build_hasher().finish() | 1;
    let (mut steps, mut sum, mut done) = (0u64, 0u64, 0.0);
    while done < 1.0 {
        done = start.elapsed().as_secs_f64() * 1000.0 / ms as f64;
        for _ in 0..every {
            for _ in 0..4 { state ^= state << 13; state ^= state >> 7; state ^= state << 17; }
            sum += if (state % 1000) as f64 > 1000.0 * done { state % 7 } else { 0 };
        }
        steps += every;
        if crash == 1 && done > 0.6 && sum % 64 == 0 { panic!("crash at {} {}", steps, sum); }
    }
    println!("{} {}", steps, sum);
}`;
const PYTHON = `import os, random, time
from part import draw
start = time.perf_counter()
ms, every, crash = (int(os.environ[name]) for name in ["MS", "EVERY", "CRASH"])
steps, total, done = 0, hash("seed") % 100, 0
while done < 1:
    done = (time.perf_counter() - start) * 1000 / ms
    for _ in range(every):
        total += draw(7) if random.random() > done else 0
    steps += every
    if crash and done > 0.6 and total % 16 == 0:
        raise ValueError(f"crash at {steps} {total}")
print(steps, total)
`;
const MODULE = `export default {
  params: { ms: { type: "int", default: 300 }, every: { type: "int", default: 100 }, crash: { type: "int", default: 0 } },
  solve(input, { params: { ms, every, crash } }) {
    const start = performance.now();
    let [steps, sum, state] = [0, 0, Math.floor(Math.random() * 2 ** 30) | 1];
    for (let done = 0; done < 1; steps += every) {
      done = (performance.now() - start) / ms;
      for (let step = 0; step < every; step++) {
        for (let round = 0; round < 4; round++) { state ^= state << 13; state ^= state >>> 17; state ^= state << 5; }
        sum += (state >>> 1) % 1000 > 1000 * done ? (state >>> 1) % 7 : 0;
      }
      if (crash && done > 0.6 && sum % 64 === 0) throw new Error(\`crash at \${steps} \${sum}\`);
    }
    return \`\${steps} \${sum}\`;
  },
};`;
/** Sets its width from the time of its last turn. It prints its steps, and the mean size of a turn's change of width, in percent. */
const BEAM = `#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }
int main() {
  const int turns = 4000;
  const double end = now() + 1;
  double width = 100, swing = 0;
  unsigned long state = 1, steps = 0;
  for (int turn = 0; turn < turns; turn++) {
    const double before = now();
    for (int at = 0; at < width; at++, steps++)
      for (int round = 0; round < 100; round++) state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    const double after = now(), next = std::clamp(width * (end - after) / (turns - turn) / (after - before), 1.0, 20000.0);
    swing += std::abs(std::log(next / width)), width = next;
  }
  printf("%lu %f %lu\\n", steps, 100 * swing / turns, state);
}`;

const PARAMS = "params = { ms = 300, every = 100, crash = 0 }";
const built = (name: string, ...build: string[]): string =>
  `[solvers.${name}]\nbuild = ${JSON.stringify([...build, "-o", `${name}.out`])}\ncommand = ["./${name}.out"]\n${PARAMS}`;

export const LANGUAGES = ["cpp", "c", "rust", "python", "module"];

/** The score is the answer's first word, and the metric `second` is its second. */
export const FILES: Record<string, string> = {
  "main.cpp": CPP,
  "main.c": C,
  "main.rs": RUST,
  "main.py": PYTHON,
  "part.py": "import random\ndraw = random.randrange\n",
  "module.js": MODULE,
  "beam.cpp": BEAM,
  "score.sh":
    'read first second rest < "$1"; echo "Score = $first"; echo "[DATA] second = $second"',
  "seedbed.toml": `[problem]
name = "steps"
objective = "max"
scale = "raw"
time_limit = "2500ms"
generate = ["echo", "{seed}"]
score = ["sh", "score.sh", "{output}"]
${built("cpp", "g++", "-O2", "main.cpp")}
${built("c", "gcc", "-O2", "main.c")}
${built("rust", "rustc", "-O", "--edition", "2021", "main.rs")}
${built("beam", "g++", "-O2", "beam.cpp")}
[solvers.python]
command = ["python3", "main.py"]
${PARAMS}
[solvers.module]
use = "module.js"
`,
};

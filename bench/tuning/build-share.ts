import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execute, inScratch, type Report, seedbed } from "../support.ts";

const JOBS = 2;
const CASES = 200;
const PROBLEM = `[problem]
name = "build-share"
objective = "max"
scale = "raw"
generate = ["echo", "{seed}"]
[solvers.main]`;

/** Each solver works for 2 s by the clock, and is best at WIDTH=300, RATE=0.1. */
const CPP = `#include <bits/stdc++.h>
using namespace std;
constexpr int WIDTH = 20;  // @tune 1..1000:log
constexpr double RATE = 0.5;  // @tune 0.01..1:log
int main() {
  auto end = chrono::steady_clock::now() + chrono::milliseconds(1980);
  int n;
  cin >> n;
  mt19937 random(n + WIDTH);
  vector<pair<long, vector<int>>> beam{{0, {}}};
  while (chrono::steady_clock::now() < end) {
    priority_queue<pair<long, vector<int>>> next;
    for (auto [score, path] : beam) {
      path.assign(8, random() % 100);
      for (int more : {0, 1}) next.push({score + path.back() * more, path});
    }
    for (beam.clear(); !next.empty() && beam.size() < WIDTH; next.pop()) beam.push_back(next.top());
  }
  cerr << "Score = " << 1000 + random() % 10 - pow(log(WIDTH / 300.0), 2) - pow(log(RATE / 0.1), 2) << '\\n';
}
`;
const RUST = `use std::collections::BinaryHeap;
use std::time::{Duration, Instant};
const WIDTH: usize = 20; // @tune 1..1000:log
const RATE: f64 = 0.5; // @tune 0.01..1:log
fn main() {
    let end = Instant::now() + Duration::from_millis(1980);
    let line = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut state = line.trim().parse::<u64>().unwrap() + WIDTH as u64;
    let mut random = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        state >> 33
    };
    let mut beam: Vec<(u64, Vec<u64>)> = vec![(0, vec![])];
    while Instant::now() < end {
        let mut next = BinaryHeap::new();
        for (score, _) in &beam {
            let path = vec![random() % 100; 8];
            next.extend([0, 1].map(|more| (score + path[7] * more, path.clone())));
        }
        beam = std::iter::from_fn(|| next.pop()).take(WIDTH).collect();
    }
    let loss = (WIDTH as f64 / 300.0).ln().powi(2) + (RATE / 0.1).ln().powi(2);
    eprintln!("Score = {}", (1000 + random() % 10) as f64 - loss);
}
`;
const SOLVERS = [
  {
    language: "C++",
    atMost: 1 / 5,
    files: {
      "main.cpp": CPP,
      "seedbed.toml": `${PROBLEM}
build = ["g++", "-std=c++20", "-O2", "-o", "main", "main.cpp"]
command = ["./main"]`,
    },
  },
  {
    language: "Rust",
    atMost: 1 / 3,
    files: {
      "src/main.rs": RUST,
      "Cargo.toml": '[package]\nname = "main"\nversion = "0.1.0"\nedition = "2021"\n',
      "seedbed.toml": `${PROBLEM}
build = ["cargo", "build", "--release"]
command = ["target/release/main"]`,
    },
  },
];

/** The share of a tuning's time in which its job slots run no case. That is its builds, the first one too, and its planning. */
export async function buildShare(report: Report): Promise<void> {
  for (const { language, atMost, files } of SOLVERS)
    await inScratch((folder) => {
      for (const [name, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
      }
      const start = performance.now();
      execute(
        folder,
        seedbed("tune", "--budget", `${CASES}`, "--seeds", "0-199", "--jobs", `${JOBS}`),
      );
      const slotMs = (performance.now() - start) * JOBS;
      const runs = join(folder, "results", "runs");
      const times = readdirSync(runs).flatMap((id) =>
        readFileSync(join(runs, id, "journal.jsonl"), "utf8")
          .split("\n")
          .filter(Boolean)
          .map((line): number => JSON.parse(line).timeMs),
      );
      report({
        what: `${language}: a tuning of ${times.length} cases of 2 s; the time not spent in cases`,
        value: 1 - times.reduce((sum, ms) => sum + ms) / slotMs,
        unit: "of the whole",
        atMost,
      });
    });
}

import type { Problem } from "../../contracts/index.ts";
import { animate } from "./animate.ts";
import { draw } from "./draw.ts";
import { parsePuzzle } from "./format.ts";
import { score } from "./score.ts";

/** Sliding Tree Puzzle (AtCoder Heuristic Contest 011), but for its generator. */
export const rules: Omit<Problem, "generate"> = {
  name: "sliding-tree",
  objective: "max",
  scale: "raw",
  timeLimitMs: 3000,
  memoryLimitMb: 1024,
  defaultSolvers: ["hill-climb", "beam", "annealing"],
  score,
  draw,
  animate,
  measure: (input) => ({ n: parsePuzzle(input).n }),
};

import { formatMoves, parsePuzzle } from "../../scorer/sliding-tree/format.ts";
import { anneal, defineSolver } from "../search/index.ts";
import { weightParams } from "./parts/evaluation.ts";
import { WALK_PARAMS, Walk } from "./parts/walk.ts";

export default defineSolver({
  description: "simulated annealing on the end of the answer: takes moves back, and walks anew",
  params: {
    startTemperature: { type: "real", default: 0.8, min: 1e-6, description: "at the start" },
    endTemperature: { type: "real", default: 0.3, min: 1e-6, description: "at the deadline" },
    ...WALK_PARAMS,
    ...weightParams({ edges: 2, treeSize: 0.8, cycles: 3, density: 0, offBoard: 1 }),
  },
  solve(input, { params, deadline, random, metric, best }): string {
    const walk = new Walk(parsePuzzle(input), params);
    const { startTemperature, endTemperature } = params;
    const result = anneal(walk, {
      deadline,
      random,
      startTemperature,
      endTemperature,
      onBest: best,
    });
    metric("iterations", result.iterations);
    metric("acceptanceRate", result.accepted / result.iterations);
    return formatMoves(result.solution);
  },
});

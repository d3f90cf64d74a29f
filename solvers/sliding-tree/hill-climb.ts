import { formatMoves, parsePuzzle } from "../../scorer/sliding-tree/format.ts";
import { defineSolver, hillClimb } from "../search/index.ts";
import { weightParams } from "./parts/evaluation.ts";
import { WALK_PARAMS, Walk } from "./parts/walk.ts";

export default defineSolver({
  description: "adds random walks of the blank that improve the board; restarts when it is stuck",
  params: {
    patience: {
      type: "int",
      default: 50_000,
      min: 1,
      description: "proposals without a gain before a restart",
    },
    ...WALK_PARAMS,
    retract: { ...WALK_PARAMS.retract, default: 4 },
    ...weightParams({ edges: 2, treeSize: 0.6, cycles: 3, density: 0, offBoard: 1 }),
  },
  solve(input, { params, deadline, random, metric, best }): string {
    const walk = new Walk(parsePuzzle(input), params);
    const result = hillClimb(walk, { deadline, random, patience: params.patience, onBest: best });
    metric("iterations", result.iterations);
    metric("acceptanceRate", result.accepted / result.iterations);
    metric("restarts", result.restarts);
    return formatMoves(result.solution);
  },
});

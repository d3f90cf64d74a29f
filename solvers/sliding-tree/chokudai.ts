import { formatMoves, parsePuzzle } from "../../scorer/sliding-tree/format.ts";
import { chokudaiSearch, defineSolver } from "../search/index.ts";
import { MoveSpace, SPACE_PARAMS } from "./parts/move-space.ts";

/** A candidate with its own board and its share of the paths, with room for uncollected garbage. */
const CANDIDATES_PER_MB = 1000;

export default defineSolver({
  description: "chokudai search on single moves: narrow beams, again and again until the deadline",
  params: {
    width: { type: "int", default: 100, min: 1, description: "boards at each depth in one sweep" },
    memoryMb: {
      type: "int",
      default: 64,
      min: 1,
      description: "about how much memory the waiting boards may take",
    },
    ...SPACE_PARAMS,
  },
  solve(input, { params, deadline, random, metric, best }): string {
    const space = new MoveSpace(parsePuzzle(input), params, random);
    const result = chokudaiSearch(space, {
      ...space.options(params),
      width: params.width,
      maxCandidates: params.memoryMb * CANDIDATES_PER_MB,
      deadline,
      onBest: best,
    });
    metric("iterations", result.states);
    metric("sweeps", result.sweeps);
    return formatMoves(result.moves);
  },
});

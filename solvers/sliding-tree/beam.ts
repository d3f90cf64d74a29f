import { formatMoves, parsePuzzle } from "../../scorer/sliding-tree/format.ts";
import { beamSearch, defineSolver } from "../search/index.ts";
import { MoveSpace, SPACE_PARAMS } from "./parts/move-space.ts";

export default defineSolver({
  description: "beam search on single moves",
  params: {
    width: {
      type: "int",
      default: 0,
      min: 0,
      max: 10_000_000,
      description: "boards kept at each depth; 0: as many as the time allows",
    },
    ...SPACE_PARAMS,
  },
  solve(input, { params, deadline, random, metric, best }): string {
    const space = new MoveSpace(parsePuzzle(input), params, random);
    const result = beamSearch(space, {
      ...space.options(params),
      width: params.width || "auto",
      deadline,
      onBest: best,
    });
    metric("iterations", result.states);
    metric("width", result.width);
    metric("depth", result.depth);
    if (result.truncated) metric("truncated", true);
    return formatMoves(result.moves);
  },
});

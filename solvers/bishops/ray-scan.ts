import { defineSolver } from "../search/index.ts";
import { backtrack, SEARCH_PARAMS } from "./parts/backtracking.ts";
import { rayGuard } from "./parts/guards.ts";

export default defineSolver({
  description: "backtracks, and scans four rays from each cell for a bishop",
  params: SEARCH_PARAMS,
  solve: (input, context): string => backtrack(input, rayGuard, context.params, context),
});

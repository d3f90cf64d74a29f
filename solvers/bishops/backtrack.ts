import { defineSolver } from "../search/index.ts";
import { backtrack } from "./parts/backtracking.ts";
import { diagonalGuard } from "./parts/guards.ts";

export default defineSolver({
  description: "backtracks over the cells in order, with one array for each family of diagonals",
  solve: (input, context): string =>
    backtrack(input, diagonalGuard, { split: false, bound: false }, context),
});

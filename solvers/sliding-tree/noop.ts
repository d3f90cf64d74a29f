import type { Solver } from "../../contracts/index.ts";

export default {
  description: "makes no move: the score of the board as it is given",
  solve: (): string => "",
} satisfies Solver;

import { parseBoard } from "../../scorer/bishops/format.ts";
import { placeBishops } from "../../scorer/bishops/matching.ts";
import { defineSolver } from "../search/index.ts";

export default defineSolver({
  description: "maximum bipartite matching between the two families of diagonals",
  solve(input, { metric }): string {
    const { cells, nodes } = placeBishops(parseBoard(input));
    metric("nodes", nodes);
    return `${cells.length}\n`;
  },
});

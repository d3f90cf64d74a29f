import { BLANK, DOWN, LEFT, RIGHT, UP } from "./board.ts";
import { Forest } from "./forest.ts";
import { parsePuzzle } from "./format.ts";
import { replay } from "./replay.ts";

/** Each kind of component has its own character, so that the picture needs no colour. */
const MARKS = {
  tree: { character: "#", colour: 36, meaning: "largest tree" },
  cycle: { character: "@", colour: 33, meaning: "component with a cycle" },
  other: { character: "+", colour: 90, meaning: "other tiles" },
};
type Mark = (typeof MARKS)[keyof typeof MARKS];

const CENTRE = 16;
/** Which line of a tile passes through each of its 3×3 places. */
const PLACES = [
  [0, UP, 0],
  [LEFT, CENTRE, RIGHT],
  [0, DOWN, 0],
];

/** The final board, each tile 3×3. For a wrong answer, the board before the illegal move. */
export function draw(input: string, output: string, options: { colour: boolean }): string {
  const puzzle = parsePuzzle(input);
  const { n } = puzzle;
  const { tiles } = replay(puzzle, output);
  const forest = new Forest(n).scan(tiles);
  const paint = ({ character, colour }: Mark): string =>
    options.colour ? `\x1b[${colour}m${character}\x1b[0m` : character;
  const place = (cell: number, line: number): string => {
    if (tiles[cell] === BLANK) return line === CENTRE ? "." : " ";
    if (((tiles[cell] | CENTRE) & line) === 0) return " ";
    const label = forest.labels[cell];
    if (label === forest.treeLabel) return paint(MARKS.tree);
    return paint(forest.cyclic[label] === 1 ? MARKS.cycle : MARKS.other);
  };

  // A space after each place makes the tiles look square.
  const edge = "─".repeat(6 * n + 1);
  const rows = [`┌${edge}┐`];
  for (let row = 0; row < n; row++) {
    for (const lines of PLACES) {
      const cells = Array.from({ length: n }, (_, column) =>
        lines.map((line) => place(row * n + column, line)).join(" "),
      );
      rows.push(`│ ${cells.join(" ")} │`);
    }
  }
  const legend = Object.values(MARKS).map((mark) => `${paint(mark)} ${mark.meaning}`);
  return `${rows.join("\n")}\n└${edge}┘\n${legend.join("   ")}   . blank\n`;
}

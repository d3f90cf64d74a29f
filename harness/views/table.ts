import Table from "cli-table3";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { LINE_WIDTH, plain } from "./format.ts";

const MIN_TEXT_WIDTH = 8;
const COMFORTABLE_TEXT_WIDTH = 28;
/** The time that cli-table3 takes grows with the square of the rows, so long tables are drawn in parts. */
const ROWS_AT_ONCE = 50;

export interface Column {
  title: string;
  /** `text` is on the left, and wraps to fit the page. `name` is on the left. A figure is on the right. */
  kind?: "text" | "name";
}

/**
 * Cuts a word that is too wide after a colon, a comma or an equals sign. Cut inside a number,
 * `main:t=3000` would look like `main:t=300`.
 */
function cutAtMarks(word: string, width: number): string {
  const lines = [""];
  for (const part of word.split(/(?<=[:=]|,(?!\d))/)) {
    const last = lines[lines.length - 1];
    if (last === "" || stringWidth(last + part) <= width) lines[lines.length - 1] += part;
    else lines.push(part);
  }
  return lines.join("\n");
}

function wrapWords(words: string, width: number): string {
  const cut = words.replace(/\S+/g, (word) => cutAtMarks(word, width));
  return wrapAnsi(cut, width, { hard: true });
}

/** Wraps each line, and keeps its indent. cli-table3's own wrapping would cut a long word short. */
function wrap(text: string, width: number): string {
  return text.replace(/^( {0,4})(.*)$/gm, (line, indent: string, words: string) =>
    stringWidth(line) <= width
      ? line
      : wrapWords(words, width - indent.length).replace(/^/gm, indent),
  );
}

function widthOf(cell: string): number {
  return Math.max(...cell.split("\n").map((line) => stringWidth(line)));
}

/** Narrows the widest text column, step by step, until the table fits the page. Null if it cannot. */
function narrow(
  columns: readonly Column[],
  natural: readonly number[],
  gap: number,
  least: number,
): number[] | null {
  const widths = [...natural];
  while (widths.reduce((total, width) => total + width + gap, -gap) > LINE_WIDTH) {
    const spare = widths.map((width, place) => (columns[place].kind === "text" ? width : 0));
    const widest = Math.max(...spare);
    if (widest <= least) return gap === 1 ? widths : null;
    widths[spare.indexOf(widest)]--;
  }
  return widths;
}

/** Columns are two spaces apart, or one if the text would otherwise be too narrow. */
function fit(columns: readonly Column[], rows: string[][]): { widths: number[]; gap: number } {
  const natural = columns.map(({ title }, place) =>
    Math.min(
      LINE_WIDTH,
      rows.reduce((most, row) => Math.max(most, widthOf(row[place])), stringWidth(title)),
    ),
  );
  const roomy = narrow(columns, natural, 2, COMFORTABLE_TEXT_WIDTH);
  return roomy === null
    ? { widths: narrow(columns, natural, 1, MIN_TEXT_WIDTH) ?? natural, gap: 1 }
    : { widths: roomy, gap: 2 };
}

const NO_FRAME = Object.fromEntries(
  ["top", "bottom", "left", "right"].flatMap((side) =>
    ["", "-mid", "-left", "-right"].map((corner) => [side + corner, ""]),
  ),
);

/** A table with a line under its head, at most 100 columns wide. */
export function renderTable(columns: readonly Column[], cells: readonly string[][]): string {
  const rows = cells.map((row) => row.map(plain));
  const { widths, gap } = fit(columns, rows);
  const wrapRow = (row: string[]): string[] => row.map((cell, at) => wrap(cell, widths[at]));
  const parts: string[] = [];
  for (let start = 0; start === 0 || start < rows.length; start += ROWS_AT_ONCE) {
    const table = new Table({
      head: start === 0 ? wrapRow(columns.map(({ title }) => plain(title))) : [],
      chars: { ...NO_FRAME, middle: " ".repeat(gap), "mid-mid": " ".repeat(gap) },
      style: { "padding-left": 0, "padding-right": 0, head: [], border: [], compact: true },
      colWidths: widths,
      colAligns: columns.map(({ kind }) => (kind === undefined ? "right" : "left")),
    });
    table.push(...rows.slice(start, start + ROWS_AT_ONCE).map(wrapRow));
    parts.push(table.toString());
  }
  return `${parts.join("\n").replace(/ +$/gm, "")}\n`;
}

/** A table of any number of columns, cut into as many tables as it needs. Each has the first column. */
export function renderWideTable(columns: readonly Column[], rows: readonly string[][]): string {
  const widths = columns.map(({ title }, place) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[place])), stringWidth(title)),
  );
  const room = LINE_WIDTH - Math.min(widths[0], LINE_WIDTH / 4);
  const pages: number[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (let place = 1; place < columns.length; place++) {
    used += widths[place] + 2;
    if (used > room) {
      pages.push([0]);
      used = widths[place] + 2;
    }
    pages[pages.length - 1].push(place);
  }
  const pick = <Item>(items: readonly Item[], page: number[]): Item[] =>
    page.map((at) => items[at]);
  return pages
    .map((page) =>
      renderTable(
        pick(columns, page),
        rows.map((row) => pick(row, page)),
      ),
    )
    .join("\n");
}

/** Lines of prose, wrapped to the page. */
export function paragraph(...lines: string[]): string {
  return lines.map((line) => `${wrap(plain(line), LINE_WIDTH)}\n`).join("");
}

/** The parts that are there, with an empty line between them. */
export function joinParts(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

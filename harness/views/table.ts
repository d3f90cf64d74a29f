import Table from "cli-table3";
import stringWidth from "string-width";
import { plain } from "./format.ts";

const PAGE_WIDTH = 100;
const MIN_TEXT_WIDTH = 8;
/** cli-table3 slows down on long tables, so they are drawn in parts. */
const ROWS_AT_ONCE = 50;

export interface Column {
  title: string;
  /** `text` is on the left and wraps to fit the page; `name` is on the left; a figure on the right. */
  kind?: "text" | "name";
}

/** Breaks text into lines, after a space, comma, colon or slash where it can. */
function wrap(text: string, width: number): string {
  const lines: string[] = [];
  for (const paragraph of text.split("\n")) {
    let line = "";
    const words = paragraph.split(/(?<=[ :/]|,(?!\d))/);
    for (const piece of words.flatMap((word) => (stringWidth(word) > width ? [...word] : word))) {
      if (stringWidth((line + piece).trimEnd()) > width) {
        lines.push(line.trimEnd());
        line = "";
      }
      line += piece;
    }
    lines.push(line.trimEnd());
  }
  return lines.join("\n");
}

function widthOf(cell: string): number {
  return Math.max(...cell.split("\n").map((line) => stringWidth(line)));
}

/** Narrows the widest text column, step by step, until the table fits the page. */
function fit(columns: readonly Column[], rows: string[][]): { widths: number[]; gap: number } {
  const widths = columns.map(({ title }, place) =>
    Math.min(
      PAGE_WIDTH,
      rows.reduce((most, row) => Math.max(most, widthOf(row[place])), title.length),
    ),
  );
  let gap = 2;
  while (widths.reduce((total, width) => total + width + gap, -gap) > PAGE_WIDTH) {
    const spare = widths.map((width, place) => (columns[place].kind === "text" ? width : 0));
    const widest = Math.max(...spare);
    if (gap === 2 && widest <= 2 * MIN_TEXT_WIDTH) gap = 1;
    else if (widest > MIN_TEXT_WIDTH) widths[spare.indexOf(widest)]--;
    else break;
  }
  return { widths, gap };
}

const BORDERS = ["top", "bottom", "left", "right", "mid"].flatMap((side) =>
  ["", "-mid", "-left", "-right"].map((corner) => [side + corner, ""]),
);

/** A table with a ruled head, at most 100 columns wide. */
export function renderTable(columns: readonly Column[], cells: readonly string[][]): string {
  const rows = cells.map((row) => row.map(plain));
  const { widths, gap } = fit(columns, rows);
  const head = [columns.map(({ title }) => plain(title)), widths.map((width) => "─".repeat(width))];
  const all = [...head, ...rows];
  const parts: string[] = [];
  for (let start = 0; start < all.length; start += ROWS_AT_ONCE) {
    const table = new Table({
      chars: { ...Object.fromEntries(BORDERS), middle: " ".repeat(gap) },
      style: { "padding-left": 0, "padding-right": 0, head: [], border: [] },
      colWidths: widths,
      colAligns: columns.map(({ kind }) => (kind === undefined ? "right" : "left")),
    });
    for (const row of all.slice(start, start + ROWS_AT_ONCE)) {
      table.push(
        row.map((cell, at) => (widthOf(cell) > widths[at] ? wrap(cell, widths[at]) : cell)),
      );
    }
    parts.push(table.toString());
  }
  return `${parts.join("\n").replace(/ +$/gm, "")}\n`;
}

/** A table of any number of columns, cut into as many tables as it takes; each has the first. */
export function renderWideTable(columns: readonly Column[], rows: readonly string[][]): string {
  const widths = columns.map(({ title }, place) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[place])), stringWidth(title)),
  );
  const room = PAGE_WIDTH - Math.min(widths[0], PAGE_WIDTH / 4);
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
  return lines.map((line) => `${wrap(plain(line), PAGE_WIDTH)}\n`).join("");
}

import type { HotFunction } from "../model/profile.ts";
import { formatMs, formatPercent } from "./format.ts";
import { type Column, paragraph, renderTable } from "./table.ts";

const COLUMNS: Column[] = [
  { title: "self" },
  { title: "share" },
  { title: "function", kind: "text" },
  { title: "source", kind: "text" },
];

export function renderProfile(profile: {
  label: string;
  file: string;
  functions: HotFunction[];
}): string {
  const rows = profile.functions.map(({ selfMs, share, name, file, line }) => [
    formatMs(selfMs),
    formatPercent(share),
    name,
    file === null ? "" : `${file}:${line}`,
  ]);
  return `${paragraph(`Hottest functions of ${profile.label}`)}${renderTable(COLUMNS, rows)}Saved ${profile.file}\n`;
}

import type { HotFunction } from "../model/profile.ts";
import { firstThatFits } from "./conclusion.ts";
import { formatMs, formatPercent } from "./format.ts";
import { type Column, paragraph, renderTable } from "./table.ts";

const COLUMNS: Column[] = [
  { title: "self" },
  { title: "share" },
  { title: "function", kind: "text" },
  { title: "source", kind: "text" },
];

const NAME_WIDTH = 50;
const TEMPLATE_ARGUMENTS = /(?<=\w)(?<!operator)<[^<>]*>/g;
/** Stands for a list of arguments until the lists around it are gone too. */
const GAP = "\0";

/** A long name loses its template arguments, then its parameters, then its end. */
function shortName(name: string): string {
  let bare = name;
  while (bare.search(TEMPLATE_ARGUMENTS) >= 0) bare = bare.replace(TEMPLATE_ARGUMENTS, GAP);
  bare = bare.replaceAll(GAP, "<…>");
  return firstThatFits([name, bare, bare.replace(/(?<=[\w>])\(.+\)/, "(…)")], NAME_WIDTH);
}

export function renderProfile(profile: {
  label: string;
  file: string;
  functions: HotFunction[];
}): string {
  const rows = profile.functions.map(({ selfMs, share, name, file, line }) => [
    formatMs(selfMs),
    formatPercent(share),
    shortName(name),
    file === null ? "" : `${file}:${line}`,
  ]);
  return `${paragraph(`Hottest functions of ${profile.label}`)}${renderTable(COLUMNS, rows)}Saved ${profile.file}\n`;
}

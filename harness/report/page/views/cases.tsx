import type { ComponentChildren, VNode } from "preact";
import { direction } from "../../../statistics/scales.ts";
import { formatDiff } from "../../../views/comparison.ts";
import { formatNumber, NONE } from "../../../views/format.ts";
import type { CaseRow } from "../figures/case-rows.ts";
import { matching, ofKind, rowsOf, sorted, sortKeyOf } from "../figures/case-rows.ts";
import { differencesOf } from "../figures/differences.ts";
import type { Page } from "../page.ts";
import { Notice, Remark } from "../parts/basics.tsx";
import { Filter } from "../parts/filter.tsx";
import { FocusChoice, RunTag } from "../parts/run-tag.tsx";
import { Table } from "../parts/table.tsx";

const PAGE_ROWS = 100;

function Sorter({
  page,
  by,
  children,
}: {
  page: Page;
  by: string;
  children: ComponentChildren;
}): VNode {
  const sort = sortKeyOf(page);
  const isUp = sort === by && page.query.down === undefined;
  return (
    <a class="sorter" href={page.link({ sort: by, down: isUp ? "1" : "", page: "" })}>
      {children}
      {sort === by && (isUp ? "↑" : "↓")}
    </a>
  );
}

function Kinds({ page, rows }: { page: Page; rows: readonly CaseRow[] }): VNode {
  const kinds = [
    ["All", "", ""],
    ["Failures", "failures", ""],
    ["Largest losses", "losses", "loss"],
  ];
  return (
    <>
      {kinds.map(([title, show, sort]) => (
        <a
          key={show}
          class={(page.query.show ?? "") === show ? "chip on" : "chip"}
          href={page.link({ show, sort, only: "", down: "", page: "" })}
        >
          {title} <small>{formatNumber(ofKind(rows, show).length)}</small>
        </a>
      ))}
    </>
  );
}

function scoreCells(page: Page, { seed, cells }: CaseRow): ComponentChildren[] {
  return cells.map((cell, at) =>
    cell === undefined ? (
      NONE
    ) : (
      <a
        key={at}
        href={page.caseLink(page.runs[at], seed)}
        class={cell.score === null ? "bad" : ""}
      >
        {cell.score === null ? cell.verdict : formatNumber(cell.score)}
      </a>
    ),
  );
}

function Pages({ page, number, count }: { page: Page; number: number; count: number }): VNode {
  const turn = (title: string, to: number): VNode | false =>
    to >= 0 &&
    to < count && (
      <a class="chip" href={page.link({ page: String(to) })}>
        {title}
      </a>
    );
  return (
    <div class="controls">
      {turn("← Previous", number - 1)}
      <span>
        Page {number + 1} of {count}
      </span>
      {turn("Next →", number + 1)}
    </div>
  );
}

/** The difference is the first figure, since a phone shows only the first few. */
export function Cases({ page }: { page: Page }): VNode | null {
  const { focus, runs, query } = page;
  if (focus === undefined) return null;
  const compared = focus === runs[0] ? [] : [differencesOf(page, focus)];
  let [found, fault]: [CaseRow[], string] = [[], ""];
  try {
    found = matching(page, rowsOf(page, compared[0]?.pairs ?? []));
  } catch (error) {
    fault = `Cannot use the filter: ${(error as Error).message.replace("--where: ", "")}`;
  }
  const only = query.show === "failures" ? page.find(query.only) : undefined;
  const rows = sorted(page, ofKind(found, query.show, only && runs.indexOf(only)));
  const count = Math.ceil(rows.length / PAGE_ROWS);
  const number = Math.max(0, Math.min(count - 1, Math.floor(Number(query.page)) || 0));
  const head = [
    <Sorter key="seed" page={page} by="seed">
      seed
    </Sorter>,
    ...compared.map(({ scale }) => (
      <Sorter key="loss" page={page} by="loss">
        {`${focus.entry.shortName} vs ${runs[0].entry.shortName}\n${direction(scale, page.catalogue.objective) > 0 ? "+" : "−"} is better`}
      </Sorter>
    )),
    ...runs.map(({ entry }) => (
      <Sorter key={entry.id} page={page} by={entry.id}>
        <RunTag page={page} entry={entry} />
      </Sorter>
    )),
  ];
  const body = rows.slice(number * PAGE_ROWS, (number + 1) * PAGE_ROWS).map((row) => ({
    key: row.seed,
    cells: [
      row.seed,
      ...compared.map(({ scale }) => (
        <span key="loss" class={(row.pair?.gain ?? 0) < 0 ? "bad" : ""}>
          {formatDiff(row.pair?.diff ?? Number.NaN, scale)}
        </span>
      )),
      ...scoreCells(page, row),
    ],
  }));
  return (
    <section class="card">
      <div class="controls">
        <Kinds page={page} rows={found} />
        <Filter />
        <FocusChoice page={page} label="Difference of" />
      </div>
      {fault !== "" && <Notice text={fault} />}
      {only && <Remark text={`These are the failures of ${only.header.label} alone.`} />}
      <Table head={head} rows={body} />
      {rows.length === 0 && fault === "" && <Remark text="There is no such seed." />}
      {count > 1 && <Pages page={page} number={number} count={count} />}
    </section>
  );
}

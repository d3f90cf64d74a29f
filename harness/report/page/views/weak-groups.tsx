import type { VNode } from "preact";
import { NONE, plural } from "../../../views/format.ts";
import type { Figure } from "../figures/metric-rows.ts";
import type { WeakGrid } from "../figures/weakness.ts";
import { formatWeakness } from "../figures/weakness.ts";
import type { Page } from "../page.ts";
import { Remark } from "../parts/basics.tsx";
import { Table } from "../parts/table.tsx";

export function WeakGroups({
  page,
  grid,
  figure,
}: {
  page: Page;
  grid: WeakGrid | null;
  figure: Figure;
}): VNode {
  if (grid === null) return <Remark text="There are too many groups. Choose another metric." />;
  const means = grid.rows.flatMap(({ cells }) => cells.flatMap(({ mean }) => mean ?? []));
  const [low, high] = [Math.min(...means), Math.max(...means)];
  const rows = grid.rows.map(({ label, cells }) => ({
    key: label,
    cells: [
      label,
      ...cells.map(({ name, cases, mean, failed }) =>
        cases.length === 0 ? (
          NONE
        ) : (
          <a
            key={name}
            class="group"
            href={page.link({ group: name })}
            aria-current={name === page.query.group}
          >
            {formatWeakness(figure, mean)}
            <small>
              {plural(cases.length, "seed")}
              {failed > 0 && `, ${failed} failed`}
            </small>
          </a>
        ),
      ),
    ],
    // A group that has no mean because of a failure is the weakest.
    shades: cells.map(({ mean, failed }) =>
      mean === null ? Number(failed > 0) : (high - mean) / (high - low || 1),
    ),
  }));
  return (
    <>
      <Table head={["", ...grid.columns]} rows={rows} shade="var(--weak)" />
      <Remark
        text={`The mean ${figure.axis.title}. A stronger colour is a weaker group. Choose a group to see its worst cases.`}
      />
    </>
  );
}

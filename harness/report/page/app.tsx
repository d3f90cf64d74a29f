import type { VNode } from "preact";
import { render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { linkFrom, parseAddress } from "./address.ts";
import { connection } from "./connection.ts";
import type { Page, Rules } from "./page.ts";
import { Notice, Remark } from "./parts/basics.tsx";
import { Header } from "./parts/header.tsx";
import { News } from "./parts/news.tsx";
import { RunControls } from "./parts/run-controls.tsx";
import { ScrollKeeper } from "./scroll.ts";
import { COMPARING_VIEWS } from "./selection.ts";
import { usePage } from "./use-page.ts";
import { Cases } from "./views/cases.tsx";
import { Charts } from "./views/charts.tsx";
import { History } from "./views/history.tsx";
import { OneCase } from "./views/one-case.tsx";
import { Overview } from "./views/overview.tsx";
import { Studies } from "./views/studies.tsx";
import { Weak } from "./views/weak.tsx";

type View = (props: { page: Page }) => VNode | null;

const VIEWS = new Map<string, View>(
  Object.entries({
    overview: Overview,
    weak: Weak,
    charts: Charts,
    cases: Cases,
    history: History,
    studies: Studies,
    case: OneCase,
  }),
);

function whyEmpty({
  catalogue: { problem, problems, runs, studies },
  address: { view },
}: Page): string | null {
  if (problems.length === 0) return "No runs yet. Start one with `seedbed run`.";
  if (runs.length + studies.length === 0)
    return `There are no runs of "${problem}". The stored runs are of ${problems.join(", ")}.`;
  if (!VIEWS.has(view)) return `There is no view "${view}". Choose one above.`;
  if (view === "studies")
    return studies.length === 0 ? "There are no sweeps or tunings yet." : null;
  return runs.length === 0
    ? "There are only sweeps and tunings so far. Start a run with `seedbed run`."
    : null;
}

/** A fault in one view leaves the header and the controls, with which the user can leave it. */
function Content({ page }: { page: Page }): VNode {
  const [error, reset] = useErrorBoundary();
  useLayoutEffect(() => {
    if (error) reset();
  }, [page.link({}), connection.stamp]);
  const Shown = VIEWS.get(page.address.view) as View;
  return error ? (
    <Notice text={`This view failed: ${(error as Error).message}`} />
  ) : (
    <Shown page={page} />
  );
}

function App({ builtIn, scroll }: { builtIn: readonly Rules[]; scroll: ScrollKeeper }): VNode {
  const { page, faults, isOld } = usePage(parseAddress(location.hash), builtIn);
  const empty = page && whyEmpty(page);
  useLayoutEffect(() => {
    document.title = page?.catalogue.problem ? `${page.catalogue.problem} · seedbed` : "seedbed";
    if (!isOld) scroll.arrive(!connection.isLoading);
  });
  return (
    <>
      <Header page={page} isLoading={isOld || connection.isLoading} />
      <main aria-busy={isOld}>
        {faults.length > 0 && (
          <div class="notices">
            {faults.map((fault) => (
              <Notice key={fault} text={fault} />
            ))}
            <a href={linkFrom({ view: "", query: {} }, { problem: page?.query.problem })}>
              Show the newest run against the best
            </a>
          </div>
        )}
        {page?.catalogue.configFault !== undefined && (
          <Notice
            text={`The config has a mistake, and is not used. ${page.catalogue.configFault}`}
          />
        )}
        {empty && <Remark text={empty} />}
        {page && !empty && COMPARING_VIEWS.includes(page.address.view) && (
          <RunControls page={page} />
        )}
        {page && !empty && <Content page={page} />}
      </main>
      {page && <News page={page} />}
    </>
  );
}

/** Shows the view that the address names. A served page also follows the results as they change. */
export function start(builtIn: readonly Rules[]): void {
  const root = document.body.appendChild(document.createElement("div"));
  const scroll = new ScrollKeeper();
  let isDue = false;
  const draw = (): void => {
    isDue = false;
    render(<App builtIn={builtIn} scroll={scroll} />, root);
  };
  // Answers come in bursts, and one may be asked for while the page is being drawn.
  connection.onChange = () => {
    if (!isDue) setTimeout(draw);
    isDue = true;
  };
  addEventListener("hashchange", (event) => {
    scroll.leave(event);
    draw();
  });
  draw();
  void connection.follow();
}

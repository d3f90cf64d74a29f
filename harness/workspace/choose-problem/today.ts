import type { Config } from "../../config/config.ts";
import type { TodaysProblem } from "../../model/digest.ts";
import { UsageError } from "../../model/errors.ts";
import type { Judge } from "../../model/judge.ts";
import { judgeOf } from "../../model/judge.ts";
import { BUILT_IN_PROBLEMS } from "../../problems/built-in.ts";
import { withJudgeVersion } from "../../problems/judge-version.ts";
import type { Store } from "../../store/store.ts";

/** What stored runs are held against, if the config describes a contest with its own objective. */
export function todaysProblem(
  { problem, folder }: Config,
  store: Store,
): TodaysProblem | undefined {
  const { name, objective, timeLimitMs } = problem ?? {};
  if (name === undefined || objective === undefined || BUILT_IN_PROBLEMS.includes(name))
    return undefined;
  const judge = (like: Judge): Judge => {
    try {
      const source = problem?.source();
      if (source?.kind !== "external") return { id: undefined };
      const judgeVersion = { ...like, scorer: "", tester: null };
      return judgeOf(
        withJudgeVersion({ ...source, root: store.nameFolder(folder), judgeVersion }, store),
      );
    } catch (error) {
      // The tools may not be built yet.
      if (error instanceof UsageError) return { id: undefined };
      throw error;
    }
  };
  return { name, objective, timeLimitMs, judge };
}

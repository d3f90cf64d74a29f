import { useLayoutEffect } from "preact/hooks";
import type { AnswerOf, QueryOf, Topic } from "../data.ts";
import { pathOf } from "../data.ts";
import type { Loaded } from "./connection.ts";
import { connection } from "./connection.ts";

export const isWaiting = ({ value, fault }: Loaded<unknown>): boolean =>
  value === undefined && fault === undefined;

/** Why one of some answers is missing, if one is. */
export const faultOf = (answers: readonly Loaded<unknown>[]): string | undefined =>
  answers.find(({ value, fault }) => value === undefined && fault !== undefined)?.fault;

/** Each answer is loaded again when its version changes: by default, whenever the results do. */
export function useAnswers<Name extends Topic>(
  topic: Name,
  queries: readonly QueryOf<Name>[],
  versionOf: (query: QueryOf<Name>) => string | undefined = () => undefined,
): Loaded<AnswerOf<Name>>[] {
  const { stamp } = connection;
  const wanted = queries.map((query) => [pathOf(topic, query), versionOf(query) ?? stamp ?? ""]);
  useLayoutEffect(() => {
    const releases =
      stamp === null ? [] : wanted.map(([path, version]) => connection.want(path, version));
    return () => {
      for (const release of releases) release();
    };
  }, [JSON.stringify(wanted), stamp === null]);
  return wanted.map(([path]) => connection.peek(path) as Loaded<AnswerOf<Name>>);
}

/** With no query, nothing is asked. */
export function useAnswer<Name extends Topic>(
  topic: Name,
  query: QueryOf<Name> | null,
  version?: string,
): Loaded<AnswerOf<Name>> {
  return useAnswers(topic, query === null ? [] : [query], () => version)[0] ?? {};
}

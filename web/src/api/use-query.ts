import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import { type Operation, request, rest } from './client.js';
import { toJson } from './json.js';

export interface Loaded<Result> {
  /** While a new result loads, the one before it, so that the page does not jump. */
  data?: Result;
  error?: Error;
  loading: boolean;
  reload: () => void;
}

export type Load<Result> = (signal: AbortSignal) => Promise<Result>;

/** Runs `load` whenever it is a new function, and cancels the run before. Null loads nothing. */
export function useLoad<Result>(load: Load<Result> | null): Loaded<Result> {
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<{ load?: Load<Result>; attempt?: number; data?: Result; error?: Error }>({});
  const reload = useCallback(() => setAttempt((count) => count + 1), []);

  useEffect(() => {
    if (!load) return;
    const running = new AbortController();
    const settle = (outcome: { data: Result } | { error: Error }): void => {
      if (!running.signal.aborted) setLast({ load, attempt, ...outcome });
    };
    load(running.signal).then(
      (data) => settle({ data }),
      (error: unknown) => settle({ error: error as Error }),
    );
    return () => running.abort();
  }, [load, attempt]);

  if (!load) return { loading: false, reload };
  const loading = last.load !== load || last.attempt !== attempt;
  return { data: last.data, error: loading ? undefined : last.error, loading, reload };
}

/** Reads a REST route that is not a question. Null reads nothing. */
export function useRest<Result>(path: string | null): Loaded<Result> {
  return useLoad(
    useMemo(() => (path === null ? null : (signal: AbortSignal) => rest<Result>(path, { signal })), [path]),
  );
}

/** Asks again whenever the variables differ in value. Null asks nothing. */
export function useQuery<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables> | null,
): Loaded<Result> {
  const text = variables === null ? null : toJson(variables);
  const load = useMemo(
    () => (text === null ? null : (signal: AbortSignal) => request(operation, JSON.parse(text) as Variables, signal)),
    [operation, text],
  );
  return useLoad(load);
}

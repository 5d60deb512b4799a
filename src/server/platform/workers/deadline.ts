/** Runs `work` with a signal that aborts with the caller's, or with `timeout()` when the time is up. */
export async function withDeadline<Result>(
  { seconds, signal, timeout }: { seconds: number; signal: AbortSignal | undefined; timeout: () => Error },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const follow = (): void => controller.abort(signal?.reason);
  const timer = setTimeout(() => controller.abort(timeout()), seconds * 1000);
  signal?.addEventListener('abort', follow);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', follow);
  }
}

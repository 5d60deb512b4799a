import { useCallback, useRef, useState } from 'preact/hooks';

export interface Action {
  running: boolean;
  error?: Error;
  run: (work: () => Promise<void>) => void;
  /** For when the input that it was about has changed. */
  clearError: () => void;
}

/** The progress and failure of something that a user starts. It is not started again while it runs. */
export function useAction(): Action {
  const [state, setState] = useState<Pick<Action, 'running' | 'error'>>({ running: false });
  const isRunning = useRef(false);
  const run = useCallback<Action['run']>((work) => {
    if (isRunning.current) return;
    const settle = (running: boolean, error?: Error): void => {
      isRunning.current = running;
      setState({ running, error });
    };
    settle(true);
    work().then(
      () => settle(false),
      (error: unknown) => settle(false, error as Error),
    );
  }, []);
  const clearError = (): void => setState(({ running }) => ({ running }));
  return { ...state, run, clearError };
}

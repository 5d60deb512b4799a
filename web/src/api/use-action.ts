import { useState } from 'preact/hooks';

export interface Action {
  running: boolean;
  error?: Error;
  run: (work: () => Promise<void>) => void;
}

/** The progress and failure of something that a user starts. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ running: false });
  const run: Action['run'] = (work) => {
    setState({ running: true });
    work().then(
      () => setState({ running: false }),
      (error: unknown) => setState({ running: false, error: error as Error }),
    );
  };
  return { ...state, run };
}

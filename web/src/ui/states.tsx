import type { ComponentChildren, JSX } from 'preact';
import { ApiError } from '../api/client.js';
import type { Loaded } from '../api/use-query.js';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children && <p class="muted">{children}</p>}
    </div>
  );
}

export function ErrorNotice({ error, onRetry }: { error: Error; onRetry?: () => void }): JSX.Element {
  const faults =
    error instanceof ApiError ? error.faults.filter(({ message }) => !error.message.includes(message)) : [];
  return (
    <div class="notice bad" role="alert">
      <div>
        <p>{error.message}</p>
        {faults.map(({ path, message }) => (
          <p key={path + message}>
            <code>{path}</code> {message}
          </p>
        ))}
      </div>
      {onRetry && <button onClick={onRetry}>Try again</button>}
    </div>
  );
}

export function Loading(): JSX.Element {
  return <div class="loading" role="status" aria-label="Loading" />;
}

interface AwaitProps<Result> {
  loaded: Loaded<Result>;
  children: (data: Result) => JSX.Element;
}

/** Shows a result, or why there is none. A result that is being replaced is dimmed. */
export function Await<Result>({ loaded, children }: AwaitProps<Result>): JSX.Element {
  const { data, error, loading, reload } = loaded;
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  if (data === undefined) return <Loading />;
  return (
    <div class="result" aria-busy={loading}>
      {children(data)}
    </div>
  );
}

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { ApiError } from '../../api/client.js';
import { ErrorNotice } from '../states.js';
import type { CodeEditor } from './editor.js';

interface Props {
  /** The API's answer to the text that the editor holds now. */
  error: Error;
  editor: CodeEditor | undefined;
  /** The request's field that held the text, where faults of another may name a line too. */
  field?: string;
  onRetry?: () => void;
}

/** An error whose faults are marked in the editor, each with a button that leads to its line. */
export function EditorFaults({ error, editor, field = '', onRetry }: Props): JSX.Element {
  const faults = useMemo(() => {
    const all = error instanceof ApiError ? error.faults : [];
    const lines = editor?.linesOf(all.map(({ path }) => (path.startsWith(field) ? path : '')));
    return all.map((fault, index) => ({ ...fault, line: lines?.[index] }));
  }, [error, editor, field]);
  useLayoutEffect(() => {
    editor?.mark(faults.flatMap(({ line }) => line ?? []));
    return () => editor?.mark([]);
  }, [editor, faults]);

  if (faults.every(({ line }) => line === undefined)) return <ErrorNotice error={error} onRetry={onRetry} />;
  return (
    <div class="notice bad" role="alert">
      <ul class="faults">
        {faults.map(({ path, message, line }, index) => (
          <li key={index}>
            <div>
              <p>{message}</p>
              <code>{path}</code>
            </div>
            {line !== undefined && (
              <button type="button" onClick={() => editor?.goTo(line)}>
                Go to line {line}
              </button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

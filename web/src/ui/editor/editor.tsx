import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useLoad } from '../../api/use-query.js';
import { ErrorNotice } from '../states.js';
import type { CodeEditor } from './code-mirror.js';
import { readFiles } from './read-files.js';

export type { CodeEditor };

const loadCodeMirror = (): Promise<typeof CodeEditor> =>
  import('./code-mirror.js').then(
    (module) => module.CodeEditor,
    () => Promise.reject(new Error('The editor did not load. Check that the server runs, and reload the page.')),
  );

interface Props {
  label: string;
  placeholder?: string;
  value: string;
  onChange: (text: string) => void;
  /** Hands over what `EditorFaults` needs to reach a line. */
  onReady?: (editor: CodeEditor) => void;
}

/** YAML or JSON, with line numbers and undo. Files that are dropped on it, or opened, take the place of its text. */
export function Editor(props: Props): JSX.Element {
  const { label, placeholder = '', value } = props;
  const host = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const editor = useRef<CodeEditor>();
  const latest = useRef(props);
  latest.current = props;
  const [refusal, setRefusal] = useState<Error>();
  const { data: Loaded, error = refusal } = useLoad(loadCodeMirror);

  useLayoutEffect(() => {
    if (!Loaded || !host.current) return;
    const onChange = (text: string): void => {
      setRefusal(undefined);
      if (text !== latest.current.value) latest.current.onChange(text);
    };
    const made = new Loaded(host.current, latest.current.value, { label, hint: placeholder, onChange });
    editor.current = made;
    latest.current.onReady?.(made);
    return () => made.destroy();
  }, [Loaded, label, placeholder]);
  useLayoutEffect(() => editor.current?.show(value), [value]);

  const open = (files: FileList | null | undefined): void => {
    if (!files?.length) return;
    setRefusal(undefined);
    readFiles([...files]).then((text) => latest.current.onChange(text), setRefusal);
  };
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // Anywhere else on the page, a file is taken for a dump.
    event.stopPropagation();
    if (event.type === 'drop') open(event.dataTransfer.files);
  };

  return (
    <div class="field" onDragOver={onDrag} onDrop={onDrag}>
      <div class="row spread editor-head">
        {label}
        <button type="button" class="quiet" onClick={() => picker.current?.click()}>
          Open a file
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          onChange={({ currentTarget }) => {
            open(currentTarget.files);
            // Or the same file, once corrected, could not be opened again.
            currentTarget.value = '';
          }}
        />
      </div>
      <div ref={host} class="editor" />
      {error && <ErrorNotice error={error} />}
    </div>
  );
}

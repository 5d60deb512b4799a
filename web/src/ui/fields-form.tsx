import type { ComponentChildren, JSX } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import { useScope } from '../api/scope.js';
import { useAction } from '../api/use-action.js';
import { useQuery } from '../api/use-query.js';
import { NodeSuggestionsDocument, WorkloadSuggestionsDocument } from '../generated/graphql.js';
import type { Field, Texts } from '../lib/fields.js';
import { EditorFaults } from './editor/editor-faults.js';
import { type CodeEditor, Editor } from './editor/editor.js';
import { Form, matcher } from './form.js';

const MOST_SUGGESTIONS = 50;
const NODE_COLUMNS = { nodes: 'name', pools: 'pool', instanceTypes: 'instanceType' } as const;

function Suggestions({ id, of, typed }: { id: string; of: Required<Field>['suggests']; typed: string }): JSX.Element {
  const { cluster, snapshot } = useScope();
  const nodes = useQuery(NodeSuggestionsDocument, of === 'workloads' ? null : { cluster, snapshot }).data;
  const workloads = useQuery(WorkloadSuggestionsDocument, of === 'workloads' ? { cluster, snapshot } : null).data;
  const names = useMemo(() => {
    if (of !== 'workloads') return [...new Set(nodes?.nodeRows.flatMap((node) => node[NODE_COLUMNS[of]] ?? []))];
    return workloads?.workloadRows.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`) ?? [];
  }, [of, nodes, workloads]);
  return (
    <datalist id={id}>
      {names
        .filter(matcher(typed))
        .slice(0, MOST_SUGGESTIONS)
        .map((name) => (
          <option key={name} value={name} />
        ))}
    </datalist>
  );
}

interface ControlProps {
  field: Field;
  value: string;
  onChange: (value: string) => void;
  onEditor: (editor: CodeEditor) => void;
}

function Control({ field, value, onChange, onEditor }: ControlProps): JSX.Element {
  const { label, placeholder, required, options, rows, suggests } = field;
  const id = useId();
  // A large cluster has many names, so they are fetched only for a field that is used.
  const [wasFocused, setWasFocused] = useState(false);
  if (field.isManifest) {
    return (
      <div class="whole-row">
        <Editor label={label} placeholder={placeholder} value={value} onChange={onChange} onReady={onEditor} />
      </div>
    );
  }
  const onInput = (event: { currentTarget: { value: string } }): void => onChange(event.currentTarget.value);
  const common = { id, value, required, onInput };
  const typed = { ...common, placeholder, spellcheck: false, autocomplete: 'off' };
  return (
    <div class={rows ? 'field whole-row' : 'field'}>
      <label for={id}>{label}</label>
      {options ? (
        <select {...common}>
          {Object.entries({ '': placeholder, ...options }).map(([option, words]) => (
            <option key={option} value={option}>
              {words}
            </option>
          ))}
        </select>
      ) : rows ? (
        <textarea {...typed} rows={rows} wrap="off" />
      ) : (
        <input {...typed} list={`${id}-names`} onFocus={() => setWasFocused(true)} />
      )}
      {suggests && wasFocused && <Suggestions id={`${id}-names`} of={suggests} typed={value} />}
    </div>
  );
}

interface Props {
  fields: readonly Field[];
  initial?: Texts;
  /** The button's label. */
  action: string;
  onSubmit: (texts: Texts) => Promise<void>;
  onCancel?: () => void;
  readOnly?: boolean;
  /** Beside the button, until something is typed. */
  note?: ComponentChildren;
}

/** A form drawn from a table of fields. It keeps what was typed when that is refused. */
export function FieldsForm({ fields, initial = {}, action, onSubmit, onCancel, readOnly, note }: Props): JSX.Element {
  const [edits, setEdits] = useState<Texts>({});
  const [editor, setEditor] = useState<CodeEditor>();
  const { run, running, error, clearError } = useAction();
  const texts = { ...initial, ...edits };
  const isEdited = Object.keys(edits).length > 0;
  const submit = async (): Promise<void> => {
    await onSubmit(texts);
    setEdits({});
  };
  return (
    <Form class="stack tight" onSubmit={() => run(submit)}>
      <fieldset class="fields" disabled={readOnly}>
        {fields.map((field) => (
          <Control
            key={field.key}
            field={field}
            onEditor={setEditor}
            value={texts[field.key] ?? ''}
            onChange={(value) => {
              setEdits((earlier) => ({ ...earlier, [field.key]: value }));
              clearError();
            }}
          />
        ))}
      </fieldset>
      {error && <EditorFaults error={error} editor={editor} />}
      {!readOnly && (
        <div class="row">
          <button class={isEdited ? 'primary' : undefined} disabled={running || !isEdited}>
            {action}
          </button>
          {onCancel && (
            <button type="button" onClick={onCancel}>
              Cancel
            </button>
          )}
          <span class="muted" role="status">
            {!isEdited && note}
          </span>
        </div>
      )}
    </Form>
  );
}

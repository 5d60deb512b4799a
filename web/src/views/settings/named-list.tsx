import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../../api/use-action.js';
import { type Field, patchOf, type Texts, textsOf, type Values } from '../../lib/fields.js';
import { text } from '../../lib/spellings.js';
import { FieldsForm } from '../../ui/fields-form.js';
import { Card, ShortList } from '../../ui/parts.js';
import { ErrorNotice } from '../../ui/states.js';

type Entry = Values & { name: string };

interface Props {
  title: string;
  about: string;
  suggests: Field['suggests'];
  fields: readonly Field[];
  entries: readonly Entry[];
  /** Takes a patch by name. Absent for someone who may only read. */
  save?: (patch: Values) => Promise<void>;
}

function inWords(fields: readonly Field[], entry: Entry): string {
  const texts = textsOf(fields, entry);
  return fields.flatMap(({ key, label }) => (texts[key] ? `${label}: ${texts[key]}` : [])).join(' · ');
}

/** Node pools or instance types. Each entry is saved by itself. */
export function NamedList({ title, about, suggests, fields, entries, save }: Props): JSX.Element {
  const [editing, setEditing] = useState<Entry | 'new'>();
  const { run, running, error } = useAction();
  const close = (): void => setEditing(undefined);
  const store = async (entry: Entry, texts: Texts): Promise<void> => {
    await save?.({ [entry.name]: patchOf(fields, entry, texts) });
    close();
  };
  const add = async ({ name = '', ...texts }: Texts): Promise<void> => {
    if (entries.some((entry) => entry.name === name.trim())) throw new Error(`${name} is listed already.`);
    await store({ name: name.trim() }, texts);
  };
  const nameField: Field = { key: 'name', label: 'Name', spelling: text, suggests, required: true };

  return (
    <Card title={title} tools={save && <button onClick={() => setEditing('new')}>Add</button>}>
      <p class="muted">{about}</p>
      {editing === 'new' && (
        <FieldsForm fields={[nameField, ...fields]} action="Save" onSubmit={add} onCancel={close} />
      )}
      {error && <ErrorNotice error={error} />}
      {entries.length > 0 && (
        <ShortList items={entries}>
          {(entry) =>
            editing !== 'new' && editing?.name === entry.name ? (
              <div class="stack tight">
                <strong>{entry.name}</strong>
                <FieldsForm
                  fields={fields}
                  initial={textsOf(fields, entry)}
                  action="Save"
                  onSubmit={(texts) => store(entry, texts)}
                  onCancel={close}
                />
              </div>
            ) : (
              <>
                <div>
                  <strong>{entry.name}</strong>
                  <p class="muted small">{inWords(fields, entry)}</p>
                </div>
                {save && (
                  <>
                    <button aria-label={`Edit ${entry.name}`} onClick={() => setEditing(entry)}>
                      Edit
                    </button>
                    <button
                      aria-label={`Remove ${entry.name}`}
                      disabled={running}
                      onClick={() =>
                        confirm(`Remove the settings of ${entry.name}?`) && run(() => save({ [entry.name]: null }))
                      }
                    >
                      Remove
                    </button>
                  </>
                )}
              </>
            )
          }
        </ShortList>
      )}
    </Card>
  );
}

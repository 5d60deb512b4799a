import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { changeInWords } from '../../../../src/engine/headline/index.js';
import { ask } from '../../api/ask.js';
import { type Change, useScope } from '../../api/scope.js';
import { type Texts, valuesOf } from '../../lib/fields.js';
import { FieldsForm } from '../../ui/fields-form.js';
import { Select } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { CHANGE_FORMS } from './change-forms.js';

const KINDS = Object.fromEntries(Object.entries(CHANGE_FORMS).map(([kind, { label }]) => [kind, label]));

export function ChangeForm({ onClose }: { onClose: () => void }): JSX.Element {
  const { cluster, snapshot, changes, setChanges } = useScope();
  const [kind, setKind] = useState<keyof Change>('addNodes');
  const { fields } = CHANGE_FORMS[kind];
  const assume = async (texts: Texts): Promise<void> => {
    const next: Change[] = [...changes, { [kind]: valuesOf(fields, texts) }];
    // The cheapest question finds a fault here, where it can be mended, and not on every view.
    await ask(cluster, 'capacity', { snapshot, changes: next });
    setChanges(next);
    onClose();
  };
  return (
    <Card title="Assume a change">
      <p class="muted">Every question about this cluster then starts from it. Nothing is changed or stored.</p>
      <div class="fields">
        <Select label="Change" value={kind} onChange={setKind} options={KINDS} />
      </div>
      <FieldsForm key={kind} fields={fields} action="Assume it" onSubmit={assume} onCancel={onClose} />
    </Card>
  );
}

export function AssumedChanges(): JSX.Element | null {
  const { changes, setChanges } = useScope();
  if (changes.length === 0) return null;
  return (
    <ol class="chips" aria-label="Assumed changes">
      {changes.map(changeInWords).map((words, index) => (
        <li key={index}>
          {words}
          <button class="quiet" aria-label={`Drop: ${words}`} onClick={() => setChanges(changes.toSpliced(index, 1))}>
            ×
          </button>
        </li>
      ))}
    </ol>
  );
}

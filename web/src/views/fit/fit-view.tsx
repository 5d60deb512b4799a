import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Fix } from '../../../../src/engine/contract/common.js';
import { type InputOf, useFormQuestion } from '../../api/use-question.js';
import { useDraft } from '../../lib/hooks.js';
import { Answer } from '../../ui/answer.js';
import { EditorFaults } from '../../ui/editor/editor-faults.js';
import { type CodeEditor, Editor } from '../../ui/editor/editor.js';
import { TriedFixes, withFixes } from '../../ui/fixes.js';
import { Checkbox, Form, NumberField, TextField } from '../../ui/form.js';
import { Empty } from '../../ui/states.js';
import { EXAMPLE } from './example.js';
import { FitResult } from './fit-result.js';

type FitForm = InputOf<'fit'>;

const BLANK: FitForm = { manifest: '', preemption: true, verdicts: true };

function requestOf(form: FitForm, fixes: readonly Fix[]): FitForm {
  return withFixes({ ...form, namespace: form.namespace?.trim() || undefined }, fixes);
}

/** A fix gives way to an edit of the field that it sets. Patches belong to the text that they were made for. */
function outlasts({ request }: Fix, edited: Partial<FitForm>): boolean {
  return Object.keys(edited).every((field) => !((field === 'manifest' ? 'patches' : field) in request));
}

export function FitView({ cluster }: { cluster: string }): JSX.Element {
  const [form, setForm] = useDraft('fit', BLANK);
  const [fixes, setFixes] = useDraft<Fix[]>(`fit/${cluster}`, []);
  const [editor, setEditor] = useState<CodeEditor>();
  const onScreen = requestOf(form, fixes);
  const isBlank = form.manifest.trim() === '';
  const question = useFormQuestion('fit', isBlank ? null : onScreen);

  const edit = (fields: Partial<FitForm>): void => {
    setForm({ ...form, ...fields });
    setFixes(fixes.filter((fix) => outlasts(fix, fields)));
  };
  const ask = (nextForm: FitForm, nextFixes: Fix[]): void => {
    setForm(nextForm);
    setFixes(nextFixes);
    question.submit(requestOf(nextForm, nextFixes));
  };
  const invitation = (
    <Empty title="Will it fit?">
      Paste a manifest, or drop its files on the editor, to see where its replicas would go, and why the other nodes
      turn them down.
      <button onClick={() => ask({ ...BLANK, manifest: EXAMPLE }, [])}>Try an example</button>
    </Empty>
  );

  return (
    <div class="split wide">
      <Form class="card stack" asks onSubmit={() => question.submit()}>
        <Editor
          label="Manifest"
          placeholder="YAML or JSON, such as from helm template"
          value={form.manifest}
          onChange={(manifest) => edit({ manifest })}
          onReady={setEditor}
        />
        <div class="pair">
          <TextField
            label="Namespace"
            placeholder="default"
            value={form.namespace}
            onChange={(namespace) => edit({ namespace })}
          />
          <NumberField
            label="Replicas"
            placeholder="As written"
            whole
            value={onScreen.replicas}
            onChange={(replicas) => edit({ replicas })}
          />
          <Checkbox
            label="Allow preemption"
            value={onScreen.preemption}
            onChange={(preemption) => edit({ preemption })}
          />
          <Checkbox label="List every node" value={form.verdicts} onChange={(verdicts) => edit({ verdicts })} />
        </div>
        <button class="primary" title="Ctrl+Enter" disabled={isBlank}>
          Check the fit
        </button>
      </Form>
      <div class="stack">
        <TriedFixes fixes={fixes} onChange={(left) => ask(form, left)} />
        {isBlank ? (
          invitation
        ) : question.error ? (
          <EditorFaults error={question.error} editor={editor} field="manifest" onRetry={question.reload} />
        ) : (
          <Answer question={question} invitation={invitation}>
            {(answer) => (
              <FitResult answer={answer} onTry={question.isEdited ? undefined : (fix) => ask(form, [...fixes, fix])} />
            )}
          </Answer>
        )}
      </div>
    </div>
  );
}

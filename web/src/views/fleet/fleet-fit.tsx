import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../../api/use-query.js';
import { FleetFitDocument, type FleetFitQueryVariables } from '../../generated/graphql.js';
import { useDraft } from '../../lib/hooks.js';
import { EditorFaults } from '../../ui/editor/editor-faults.js';
import { type CodeEditor, Editor } from '../../ui/editor/editor.js';
import { Checkbox, Form, TextField } from '../../ui/form.js';
import { Empty } from '../../ui/states.js';
import { FleetFitResult } from './fleet-fit-result.js';

interface FitForm {
  manifest: string;
  namespace?: string;
}

export function FleetFit({ selector }: { selector: string }): JSX.Element {
  const [form, setForm] = useDraft<FitForm>('fleet/fit', { manifest: '' });
  const [allowPreemption, setAllowPreemption] = useState(false);
  const [editor, setEditor] = useState<CodeEditor>();
  const [asked, setAsked] = useState<FleetFitQueryVariables | null>(null);
  const onScreen = {
    manifest: form.manifest,
    namespace: form.namespace?.trim() || undefined,
    selector,
    allowPreemption,
  };
  const isCurrent = JSON.stringify(asked) === JSON.stringify(onScreen);
  const isBlank = form.manifest.trim() === '';
  const { data, error, loading, reload } = useQuery(FleetFitDocument, isCurrent ? asked : null);
  const submit = (): void => {
    if (isBlank || loading) return;
    setAsked(onScreen);
    reload();
  };

  const outcome = (): JSX.Element => {
    if (error) return <EditorFaults error={error} editor={editor} field="manifest" onRetry={submit} />;
    if (loading) {
      return (
        <div class="working">
          <span>Asking each cluster</span>
          <progress aria-label="Progress" />
          <button onClick={() => setAsked(null)}>Cancel</button>
        </div>
      );
    }
    if (data) return <FleetFitResult rows={data.fleetFit.rows} />;
    return (
      <Empty title={asked === null || isBlank ? 'Where does it fit?' : 'The question has changed'}>
        {asked === null || isBlank
          ? 'Paste a manifest to try it on each of the clusters above.'
          : 'Check it again for an answer to what is on screen.'}
      </Empty>
    );
  };

  return (
    <div class="split wide">
      <Form class="card stack" asks onSubmit={submit}>
        <Editor
          label="Manifest"
          placeholder="YAML or JSON, such as from helm template"
          value={form.manifest}
          onChange={(manifest) => setForm({ ...form, manifest })}
          onReady={setEditor}
        />
        <TextField
          label="Namespace"
          placeholder="default"
          value={form.namespace}
          onChange={(namespace) => setForm({ ...form, namespace })}
        />
        <Checkbox
          label="Count it as a fit where other pods are preempted"
          value={allowPreemption}
          onChange={setAllowPreemption}
        />
        <button class="primary" title="Ctrl+Enter" disabled={isBlank}>
          Check every cluster
        </button>
      </Form>
      {outcome()}
    </div>
  );
}

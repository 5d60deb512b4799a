import type { JSX } from 'preact';
import { request } from '../../api/client.js';
import { useQuery } from '../../api/use-query.js';
import { FitDocument, type FixFragment, SaveFitDocument } from '../../generated/graphql.js';
import { useDraft } from '../../lib/hooks.js';
import { TriedFixes, withFixes } from '../../ui/fixes.js';
import { Checkbox, Form, NumberField, TextField } from '../../ui/form.js';
import { Await, Empty } from '../../ui/states.js';
import { SavePlan } from '../plans/save-plan.js';
import { EXAMPLE } from './example.js';
import { FitResult } from './fit-result.js';

interface FitForm {
  manifest: string;
  namespace?: string;
  replicas?: number;
  preemption?: boolean;
  verdicts?: boolean;
}

export function FitView({ cluster }: { cluster: string }): JSX.Element {
  const [form, setForm] = useDraft<FitForm>('fit', { manifest: '', preemption: true, verdicts: true });
  const [asked, setAsked] = useDraft<{ form: FitForm; fixes: FixFragment[] } | null>(`fit/${cluster}`, null);
  const question = asked && withFixes({ cluster, ...asked.form }, asked.fixes);
  const loaded = useQuery(FitDocument, question);

  const edit = (fields: Partial<FitForm>): void => setForm({ ...form, ...fields });
  const setFixes = (fixes: FixFragment[]): void => setAsked(asked && { ...asked, fixes });
  const ask = (next: FitForm): void => {
    setForm(next);
    setAsked({ form: next, fixes: [] });
    // The question may be the same, and the snapshot newer.
    loaded.reload();
  };

  return (
    <div class="split wide">
      <Form class="card stack" onSubmit={() => ask(form)}>
        <label class="field">
          Manifest
          <textarea
            required
            rows={21}
            wrap="off"
            spellcheck={false}
            placeholder="YAML or JSON, such as the output of helm template"
            value={form.manifest}
            onInput={(event) => edit({ manifest: event.currentTarget.value })}
          />
        </label>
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
            value={form.replicas}
            onChange={(replicas) => edit({ replicas })}
          />
          <Checkbox label="Allow preemption" value={form.preemption} onChange={(preemption) => edit({ preemption })} />
          <Checkbox label="List every node" value={form.verdicts} onChange={(verdicts) => edit({ verdicts })} />
        </div>
        <button class="primary" title="Ctrl+Enter">
          Check the fit
        </button>
      </Form>
      <div class="stack">
        <TriedFixes fixes={asked?.fixes ?? []} onChange={setFixes} />
        {question ? (
          <Await loaded={loaded}>
            {({ fit }) => (
              <FitResult
                answer={fit}
                onTry={(fix) => setFixes([...asked.fixes, fix])}
                tools={
                  <SavePlan
                    cluster={cluster}
                    save={async () =>
                      (await request(SaveFitDocument, { ...question, snapshot: fit.snapshot.id })).saveFit
                    }
                  />
                }
              />
            )}
          </Await>
        ) : (
          <Empty title="Will it fit?">
            Paste a manifest to see where its replicas would go, and why the other nodes turn them down.
            <button onClick={() => ask({ ...form, manifest: EXAMPLE })}>Try an example</button>
          </Empty>
        )}
      </div>
    </div>
  );
}

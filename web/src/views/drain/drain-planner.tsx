import type { ComponentChildren, JSX } from 'preact';
import type { Loaded } from '../../api/use-query.js';
import { TriedFixes } from '../../ui/fixes.js';
import { Await } from '../../ui/states.js';
import { SavePlan } from '../plans/save-plan.js';
import { DrainFlags } from './drain-flags.js';
import { type Answer, DrainResult } from './drain-result.js';
import { NodePicker } from './node-picker.js';
import type { DrainFields, DrainForm } from './use-drain-form.js';

interface Props<Fields> {
  form: DrainForm<Fields>;
  loaded: Loaded<{ answer: Answer }>;
  save: (question: Fields & { snapshot: string }) => Promise<{ answer: { planId: string | null } }>;
  /** Shown until a node is picked. */
  invitation: JSX.Element;
  /** Fields beyond kubectl's flags. */
  children?: ComponentChildren;
}

/** The page of a drain, and of an upgrade. */
export function DrainPlanner<Fields extends DrainFields>({
  form,
  loaded,
  save,
  invitation,
  children,
}: Props<Fields>): JSX.Element {
  const { fields, fixes, setFixes, question } = form;
  const edit = form.edit as (fields: Partial<DrainFields>) => void;
  return (
    <div class="split">
      <div class="stack">
        <NodePicker cluster={fields.cluster} picked={fields.nodes} onChange={(nodes) => edit({ nodes })} />
        {children}
        <DrainFlags flags={fields} edit={edit} />
      </div>
      <div class="stack">
        <TriedFixes fixes={fixes} onChange={setFixes} />
        {question ? (
          <Await loaded={loaded}>
            {({ answer }) => (
              <DrainResult
                answer={answer}
                onTry={(fix) => setFixes([...fixes, fix])}
                tools={
                  <SavePlan
                    cluster={fields.cluster}
                    save={async () => (await save({ ...question, snapshot: answer.snapshot.id })).answer}
                  />
                }
              />
            )}
          </Await>
        ) : (
          invitation
        )}
      </div>
    </div>
  );
}

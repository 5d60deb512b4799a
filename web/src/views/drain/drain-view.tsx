import type { JSX } from 'preact';
import { request } from '../../api/client.js';
import { useQuery } from '../../api/use-query.js';
import { DrainDocument, SaveDrainDocument } from '../../generated/graphql.js';
import { TriedFixes } from '../../ui/fixes.js';
import { Await, Empty } from '../../ui/states.js';
import { SavePlan } from '../plans/save-plan.js';
import { DrainFlags, USUAL_FLAGS } from './drain-flags.js';
import { DrainResult } from './drain-result.js';
import { NodePicker } from './node-picker.js';
import { type DrainFields, useDrainForm } from './use-drain-form.js';

interface Props {
  cluster: string;
  /** Picked from the start. */
  node: string | null;
}

export function DrainView({ cluster, node }: Props): JSX.Element {
  const { fields, edit, fixes, setFixes, question } = useDrainForm<DrainFields>(`drain/${cluster}/${node ?? ''}`, {
    ...USUAL_FLAGS,
    cluster,
    nodes: node === null ? [] : [node],
  });
  const loaded = useQuery(DrainDocument, question);

  return (
    <div class="split">
      <div class="stack">
        <NodePicker cluster={cluster} picked={fields.nodes} onChange={(nodes) => edit({ nodes })} />
        <DrainFlags flags={fields} edit={edit} />
      </div>
      <div class="stack">
        <TriedFixes fixes={fixes} onChange={setFixes} />
        {question ? (
          <Await loaded={loaded}>
            {({ drain }) => (
              <DrainResult
                answer={drain}
                onTry={(fix) => setFixes([...fixes, fix])}
                tools={
                  <SavePlan
                    cluster={cluster}
                    save={async () =>
                      (await request(SaveDrainDocument, { ...question, snapshot: drain.snapshot.id })).saveDrain
                    }
                  />
                }
              />
            )}
          </Await>
        ) : (
          <Empty title="What would a drain do?">
            Pick nodes to see every eviction and replacement, second by second. They are drained in the order in which
            you pick them.
          </Empty>
        )}
      </div>
    </div>
  );
}

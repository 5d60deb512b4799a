import type { JSX } from 'preact';
import { useQuestion } from '../../api/use-question.js';
import { Answer } from '../../ui/answer.js';
import { TriedFixes } from '../../ui/fixes.js';
import { Empty } from '../../ui/states.js';
import { DrainFlags, type Flags, USUAL_FLAGS } from './drain-flags.js';
import { DrainResult } from './drain-result.js';
import { NodePicker } from './node-picker.js';
import { useFixableForm } from './use-fixable-form.js';

const INVITATION = (
  <Empty title="What would a drain do?">
    Pick nodes to see every eviction and replacement, second by second. They are drained in the order in which you pick
    them.
  </Empty>
);

/** A `node` in the address is picked from the start. */
export function DrainView({ cluster, params }: { cluster: string; params: URLSearchParams }): JSX.Element {
  const nodes = params.getAll('node');
  const { fields, settled, edit, fixes, setFixes, tryFix } = useFixableForm<Flags & { nodes: string[] }>(
    `drain/${cluster}/${nodes.join()}`,
    { ...USUAL_FLAGS, nodes },
  );
  const question = useQuestion('drain', settled.nodes.length > 0 ? settled : null);
  return (
    <div class="split">
      <div class="stack">
        <NodePicker picked={fields.nodes} onChange={(picked) => edit({ nodes: picked })} />
        <DrainFlags flags={fields} edit={edit} />
      </div>
      <div class="stack">
        <TriedFixes fixes={fixes} onChange={setFixes} />
        <Answer question={question} invitation={INVITATION}>
          {(answer, request) => <DrainResult answer={answer} request={request} onTry={tryFix} />}
        </Answer>
      </div>
    </div>
  );
}

import type { JSX } from 'preact';
import { useQuestion } from '../../api/use-question.js';
import { Answer } from '../../ui/answer.js';
import { TriedFixes } from '../../ui/fixes.js';
import { Empty } from '../../ui/states.js';
import { DrainFlags, USUAL_FLAGS } from './drain-flags.js';
import { UpgradeResult } from './drain-result.js';
import { NodePicker } from './node-picker.js';
import { isKubectl, requestOf, type UpgradeFields } from './strategies.js';
import { StrategyFields } from './strategy-fields.js';
import { useFixableForm } from './use-fixable-form.js';

const INVITATION = (
  <Empty title="How would an upgrade go?">
    Pick the nodes to upgrade, such as all of one pool. Stowage plays the upgrade through wave by wave, as kubectl or
    your cloud would do it.
  </Empty>
);

export function UpgradeView({ cluster }: { cluster: string }): JSX.Element {
  const { fields, settled, edit, fixes, setFixes, tryFix } = useFixableForm<UpgradeFields>(`upgrade/${cluster}`, {
    ...USUAL_FLAGS,
    nodes: [],
    strategy: 'IN_PLACE',
  });
  const question = useQuestion('upgrade', settled.nodes.length > 0 ? requestOf(settled) : null);
  return (
    <div class="split">
      <div class="stack">
        <NodePicker picked={fields.nodes} onChange={(nodes) => edit({ nodes })} />
        <StrategyFields fields={fields} edit={edit} />
        {isKubectl(fields.strategy) && <DrainFlags flags={fields} edit={edit} />}
      </div>
      <div class="stack">
        <TriedFixes fixes={fixes} onChange={setFixes} />
        <Answer question={question} invitation={INVITATION}>
          {(answer, request) => <UpgradeResult answer={answer} request={request} onTry={tryFix} />}
        </Answer>
      </div>
    </div>
  );
}

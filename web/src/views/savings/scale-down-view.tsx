import type { JSX } from 'preact';
import { type InputOf, useQuestion } from '../../api/use-question.js';
import { Answer } from '../../ui/answer.js';
import { TriedFixes } from '../../ui/fixes.js';
import { NumberField } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { useFixableForm } from '../drain/use-fixable-form.js';
import { ScaleDownResult } from './scale-down-result.js';

export function ScaleDownView({ cluster }: { cluster: string }): JSX.Element {
  const { fields, settled, edit, fixes, setFixes, tryFix } = useFixableForm<InputOf<'scaleDown'>>(
    `scale-down/${cluster}`,
    {},
  );
  const question = useQuestion('scaleDown', settled);
  return (
    <div class="split">
      <Card title="Scale-down">
        <p class="muted">What the cluster's autoscaler does if it is left alone, until nothing more changes.</p>
        <NumberField
          label="Wait for Karpenter's timers (s)"
          placeholder="1800"
          value={fields.patienceSeconds}
          onChange={(patienceSeconds) => edit({ patienceSeconds })}
        />
      </Card>
      <div class="stack">
        <TriedFixes fixes={fixes} onChange={setFixes} />
        <Answer question={question}>
          {(answer, request) => <ScaleDownResult answer={answer} request={request} onTry={tryFix} />}
        </Answer>
      </div>
    </div>
  );
}

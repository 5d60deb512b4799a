import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Warning } from '../../../../src/engine/contract/common.js';
import type { FitAnswer } from '../../../../src/engine/contract/fit.js';
import {
  billInWords,
  fateInWords,
  nameOf,
  OPERATION_WORDS,
  rolloutTimeInWords,
} from '../../../../src/engine/headline/index.js';
import { plural } from '../../lib/format.js';
import { AddedNodes, changesBill } from '../../ui/added-nodes.js';
import { AdviceList, type TryFix } from '../../ui/fixes.js';
import { Badge, Card, Warnings } from '../../ui/parts.js';
import { Preemptions } from '../../ui/preemptions.js';
import { Funnel } from './funnel.js';
import { NodeTable } from './node-table.js';
import { type WorkloadRow, workloadRows } from './workload-rows.js';
import { Replicas, WorkloadTable } from './workload-table.js';

interface WorkloadProps {
  row: WorkloadRow;
  warnings: readonly Warning[];
  /** The verdict has told how the only workload fares. */
  isOnly: boolean;
  onTry: TryFix;
}

function Workload({ row, warnings, isOnly, onTry }: WorkloadProps): JSX.Element {
  const { fit } = row;
  const { rollout, hints, autoscalerMessage, injectedContainers: sidecars } = fit;
  const advice = rollout?.cause
    ? [{ message: `The rollout is stuck: ${rollout.cause}`, fix: rollout.fix }, ...hints]
    : hints;
  const time = rolloutTimeInWords(fit);
  const tools = (
    <>
      <Badge tone="plain">{OPERATION_WORDS[fit.operation]}</Badge>
      <Replicas row={row} />
    </>
  );
  return (
    <>
      <Card title={nameOf(fit)} tools={tools}>
        {!isOnly && <p>{fateInWords(fit, warnings)}</p>}
        {time && <p>{time}</p>}
        {fit.message && <p class="quote">{fit.message}</p>}
        {autoscalerMessage && !hints.some(({ message }) => message.includes(autoscalerMessage)) && (
          <>
            <p>The autoscaler adds no node for the next replica:</p>
            <p class="quote">{autoscalerMessage}</p>
          </>
        )}
        {fit.withoutIp > 0 && (
          <p>{plural(fit.withoutIp, 'replica')} would get a node but no pod IP, and never start.</p>
        )}
        {sidecars.length > 0 && <p>Injected containers are counted: {sidecars.map(({ name }) => name).join(', ')}.</p>}
        {fit.nodes.length > 0 && <Funnel nodes={fit.nodes} />}
      </Card>
      {advice.length > 0 && (
        <Card title="Hints">
          <AdviceList items={advice} onTry={onTry} />
        </Card>
      )}
      <Preemptions preemptions={fit.preemptions} />
      {fit.nodes.length > 0 && <NodeTable fit={fit} />}
    </>
  );
}

export function FitResult({ answer, onTry }: { answer: FitAnswer; onTry?: TryFix }): JSX.Element {
  const { warnings, bill } = answer;
  const rows = useMemo(() => workloadRows(answer), [answer]);
  const [chosen, choose] = useState<WorkloadRow>();
  // A choice holds for one answer, so that the next one opens on whatever fares worst in it.
  const shown = rows.find((row) => row === chosen) ?? rows[0];
  return (
    <div class="stack">
      {rows.length > 1 && <WorkloadTable rows={rows} shown={shown} onChoose={choose} />}
      <AddedNodes nodes={answer.nodesAdded} bill={bill} />
      {shown && (
        <Workload key={nameOf(shown.fit)} row={shown} warnings={warnings} isOnly={rows.length === 1} onTry={onTry} />
      )}
      <Warnings warnings={warnings} />
      {bill && !changesBill(bill) && <p class="muted small">{billInWords(bill)}</p>}
    </div>
  );
}

import type { JSX } from 'preact';
import { listed } from '../../../../src/engine/base/words.js';
import type { HeadroomLimit } from '../../../../src/engine/contract/headroom.js';
import type { PeakAnswer, WorkloadPeak } from '../../../../src/engine/contract/peak.js';
import { duration, number, plural } from '../../lib/format.js';
import { AddedNodes } from '../../ui/added-nodes.js';
import { Badge, Card, ShortList, Stat, Warnings } from '../../ui/parts.js';
import { Preemptions } from '../../ui/preemptions.js';
import { type Share, ShareBar, ShareLegend } from '../../ui/share-bar.js';
import { Empty } from '../../ui/states.js';

const FIRST_WORKLOADS = 12;
const BASES: Record<WorkloadPeak['basis'], string> = {
  MAXIMUM: 'scaled to its maximum',
  MULTIPLIER: 'multiplied',
  OVERRIDE: 'scaled as set',
  PRESENT: 'loses a pod',
};

const missingOf = ({ wanted, started }: WorkloadPeak): number => wanted - started;

function sharesOf({ current, wanted, started }: Pick<WorkloadPeak, 'current' | 'wanted' | 'started'>): Share[] {
  const kept = Math.min(current, started);
  return [
    { label: 'As before', tone: 'plain', amount: kept },
    { label: 'Start', tone: 'good', amount: started - kept },
    { label: 'Do not start', tone: 'bad', amount: wanted - started },
  ];
}

function limitInWords({ message, nodes }: HeadroomLimit): string {
  if (nodes === 0) return message;
  const count = plural(nodes, 'node');
  return message.startsWith('node(s) ') ? message.replace('node(s)', count) : `${message} on ${count}`;
}

function Obstacles({ workload: { limitedBy, message, autoscalerMessage } }: { workload: WorkloadPeak }): JSX.Element {
  return (
    <div class="notes small">
      {limitedBy.map((limit) => (
        <p key={limit.message}>
          <span class="dot bad" />
          {limitInWords(limit)}
        </p>
      ))}
      {autoscalerMessage && <p>The autoscaler adds no node: {autoscalerMessage}</p>}
      {message && (
        <details open={limitedBy.length === 0}>
          <summary class="muted">The whole message</summary>
          <p class="quote">{message}</p>
        </details>
      )}
    </div>
  );
}

function Workload({ workload, scale }: { workload: WorkloadPeak; scale: number }): JSX.Element {
  const { kind, namespace, name, basis, current, wanted, started, readyAtSeconds } = workload;
  return (
    <div class="share-row">
      <div>
        <strong>
          {namespace}/{name}
        </strong>
        <p class="muted small">
          {kind} of {number(current)}, {BASES[basis]}
        </p>
      </div>
      <ShareBar shares={sharesOf(workload)} scale={scale} />
      <div class="figure">
        <Badge tone={started < wanted ? 'bad' : 'good'}>
          {number(started)} of {number(wanted)}
        </Badge>
        {readyAtSeconds > 0 && <p class="muted small">after {duration(readyAtSeconds)}</p>}
      </div>
      {started < wanted && <Obstacles workload={workload} />}
    </div>
  );
}

export function PeakResult({ answer }: { answer: PeakAnswer }): JSX.Element {
  const { wanted, started, durationSeconds, preemptions, lostNodes, nodesAdded, warnings } = answer;
  const workloads = answer.workloads.toSorted((a, b) => missingOf(b) - missingOf(a) || b.wanted - a.wanted);
  const scale = workloads.reduce((most, each) => Math.max(most, each.wanted), 0);
  if (workloads.length === 0) {
    return (
      <div class="stack">
        <Empty title="Nothing was tested">
          No workload here has an autoscaler to follow. Let them grow by a factor, or name other namespaces.
        </Empty>
        <Warnings warnings={warnings} />
      </div>
    );
  }
  return (
    <div class="stack">
      <div class="stats">
        <Stat label="Replicas that run" value={`${number(started)} of ${number(wanted)}`} />
        <Stat label="The last is Ready after" value={duration(durationSeconds)} />
        <Stat label="Nodes that come" value={number(nodesAdded.length)} />
        <Stat label="Pods preempted" value={number(preemptions.flatMap(({ victims }) => victims).length)} />
      </div>
      <Card title="Wanted and started" tools={<ShareLegend shares={sharesOf({ current: 0, wanted, started })} />}>
        {lostNodes.length > 0 && <p class="muted">Lost with the zone: {listed(lostNodes)}.</p>}
        <ShortList items={workloads} first={FIRST_WORKLOADS}>
          {(workload) => <Workload workload={workload} scale={scale} />}
        </ShortList>
      </Card>
      <AddedNodes nodes={nodesAdded} bill={answer.bill} />
      <Preemptions preemptions={preemptions} />
      <Warnings warnings={warnings} />
    </div>
  );
}

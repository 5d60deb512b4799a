import type { JSX } from 'preact';
import type { CapacityRow, Headcount } from '../../../../src/engine/contract/capacity.js';
import { remarksOn } from '../../../../src/engine/headline/headcount.js';
import { useQuestion } from '../../api/use-question.js';
import { number } from '../../lib/format.js';
import { Badge, Stat, type Tone } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { figuresOf, Meter } from './capacity.js';
import { RESOURCE_NAMES, RESOURCES } from './resources.js';

type Count = [count: number, words: string, tone: Tone];

function Counts({ counts, otherwise }: { counts: Count[]; otherwise: string }): JSX.Element {
  const shown = counts.filter(([count]) => count > 0);
  return (
    <div class="row counts">
      {shown.map(([count, words, tone]) => (
        <Badge key={words} tone={tone}>
          {number(count)} {words}
        </Badge>
      ))}
      {shown.length === 0 && <span class="muted">{otherwise}</span>}
    </div>
  );
}

function Figures({ rows, headcount }: { rows: CapacityRow[]; headcount: Headcount }): JSX.Element {
  const remarks = remarksOn(headcount);
  return (
    <section class="stack" aria-label="Totals">
      <div class="stats">
        <Stat label="Nodes" value={number(headcount.nodes)}>
          <Counts
            otherwise="None is reported down"
            counts={[
              [headcount.notReadyNodes, 'not Ready', 'bad'],
              [headcount.cordonedNodes, 'cordoned', 'warn'],
              [headcount.serverlessNodes, 'more, serverless', 'plain'],
            ]}
          />
        </Stat>
        <Stat label="Pods on them" value={number(headcount.placedPods)}>
          <Counts
            otherwise="None is Pending"
            counts={[
              [headcount.pendingPods, 'more Pending', 'bad'],
              [headcount.finishedPods, 'more finished', 'plain'],
              [headcount.otherPods, 'more elsewhere', 'plain'],
            ]}
          />
        </Stat>
        {RESOURCE_NAMES.map((resource) => {
          const { share, short, long } = figuresOf(rows, resource, headcount);
          return (
            <Stat key={resource} label={`${RESOURCES[resource]} requested`} value={short}>
              <Meter share={share} />
              <span class="muted">{long}</span>
              {resource === 'pod-ips' && <span class="muted small">A hostNetwork pod takes none.</span>}
            </Stat>
          );
        })}
      </div>
      {remarks.length > 0 && <p class="notice warn">{remarks.join(' ')}</p>}
    </section>
  );
}

export function Totals(): JSX.Element {
  const question = useQuestion('capacity', { resources: RESOURCE_NAMES });
  return (
    <Await loaded={question}>
      {({ answer: { rows, headcount } }) => <>{headcount && <Figures rows={rows} headcount={headcount} />}</>}
    </Await>
  );
}

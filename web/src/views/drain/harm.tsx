import type { JSX } from 'preact';
import type { WorkloadRef } from '../../../../src/engine/contract/common.js';
import type { DrainAnswer } from '../../../../src/engine/contract/drain.js';
import type { UpgradeAnswer } from '../../../../src/engine/contract/upgrade.js';
import { undrainedPods } from '../../../../src/engine/headline/index.js';
import { duration } from '../../lib/format.js';
import { Badge, Card, ShortList, type Tone } from '../../ui/parts.js';
import { downtimeOf } from './gantt-words.js';
import { keyOf } from './lives.js';

export interface Harm {
  tone: Tone;
  label: string;
  subject: string;
  cause?: string | null;
}

type Losses = Pick<DrainAnswer, 'lostPods' | 'lostEmptyDirs'> &
  Partial<Pick<DrainAnswer, 'workloads' | 'strandedPods' | 'pods'>>;

export function harmsOf({ workloads = [], strandedPods = [], pods = [], lostPods, lostEmptyDirs }: Losses): Harm[] {
  const causes = new Map(pods.map(({ replacement }) => [replacement?.pod, replacement?.message]));
  const uncreated = pods.filter(({ replacement }) => replacement?.pod === null);
  return [
    ...strandedPods.map((subject): Harm => ({
      tone: 'bad',
      label: 'Never Ready',
      subject,
      cause: causes.get(subject),
    })),
    ...uncreated.map(({ pod, replacement }): Harm => ({
      tone: 'bad',
      label: 'Not replaced',
      subject: pod,
      cause: replacement?.message,
    })),
    ...lostPods.map((subject): Harm => ({ tone: 'bad', label: 'Not replaced', subject })),
    ...workloads.flatMap((impact): Harm[] => {
      const label = downtimeOf(impact);
      return label === null
        ? []
        : [{ tone: impact.downtimeSeconds === null ? 'bad' : 'warn', label, subject: keyOf(impact) }];
    }),
    ...lostEmptyDirs.map((subject): Harm => ({ tone: 'warn', label: 'Loses emptyDir data', subject })),
  ];
}

/** For an answer that names the workloads, and not their times. */
export function outageHarms(outages: readonly WorkloadRef[]): Harm[] {
  return outages.map((workload) => ({ tone: 'warn', label: 'Down for a while', subject: keyOf(workload) }));
}

export function upgradeHarmsOf(answer: UpgradeAnswer): Harm[] {
  return [
    ...answer.forcedPods.map(({ pod, atSeconds, cause }): Harm => ({
      tone: 'bad',
      label: `Forced out at ${duration(atSeconds)}`,
      subject: pod,
      cause,
    })),
    ...harmsOf(answer),
    ...undrainedPods(answer).map(({ pod, node }): Harm => ({
      tone: 'warn',
      label: `Stops with ${node}`,
      subject: pod,
    })),
  ];
}

export function HarmList({ harms }: { harms: readonly Harm[] }): JSX.Element | null {
  if (harms.length === 0) return null;
  return (
    <Card title="Harm">
      <ShortList items={harms}>
        {({ tone, label, subject, cause }) => (
          <>
            <div>
              {subject}
              {cause && <p class="muted small">{cause}</p>}
            </div>
            <Badge tone={tone}>{label}</Badge>
          </>
        )}
      </ShortList>
    </Card>
  );
}

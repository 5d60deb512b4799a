import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DrainOutcome, DrainResultFragment, WaveFragment } from '../../generated/graphql.js';
import { duration, plural, sentence } from '../../lib/format.js';
import { AddedNodes } from '../../ui/added-nodes.js';
import { AdviceList, type TryFix } from '../../ui/fixes.js';
import { Badge, Card, Copyable, ShortList, type Tone, Verdict, Warnings } from '../../ui/parts.js';
import { keyOf, type Stage } from './gantt-rows.js';
import { Gantt } from './gantt.js';

/** An upgrade's answer is a drain's, with waves. */
export type Answer = DrainResultFragment & { waves?: WaveFragment[] };

interface Harm {
  tone: Tone;
  label: string;
  subject: string;
}

const FAILURES: Record<Exclude<DrainOutcome, 'COMPLETED'>, string> = {
  BLOCKED: 'kubectl would wait for ever.',
  REFUSED: 'kubectl would cordon, then refuse to evict.',
  TIMED_OUT: 'kubectl would give up at its timeout.',
  FAILED: 'kubectl would stop with an error.',
};

function harmsOf({ workloads, strandedPods, lostPods, lostEmptyDirs }: Answer): Harm[] {
  return [
    ...workloads
      .filter(({ downtimeSeconds }) => downtimeSeconds !== 0)
      .map((impact): Harm => ({
        tone: 'bad',
        label: impact.downtimeSeconds === null ? 'Stays down' : `Down for ${duration(impact.downtimeSeconds)}`,
        subject: keyOf(impact),
      })),
    ...strandedPods.map((subject): Harm => ({ tone: 'bad', label: 'Never Ready', subject })),
    ...lostPods.map((subject): Harm => ({ tone: 'bad', label: 'Not replaced', subject })),
    ...lostEmptyDirs.map((subject): Harm => ({ tone: 'warn', label: 'Loses emptyDir data', subject })),
  ];
}

function stagesOf({ nodes, waves }: Answer): Stage[] {
  return (
    waves?.map((wave, index) => ({ ...wave, name: `Wave ${index + 1}`, detail: wave.nodes.join(', ') })) ??
    nodes.map((node) => ({
      ...node,
      name:
        node.startedAtSeconds === null
          ? 'Not reached'
          : node.outcome === 'COMPLETED'
            ? 'Drain'
            : sentence(node.outcome),
      detail: node.name,
    }))
  );
}

function verdictOf(answer: Answer, harms: Harm[]): { tone: Tone; title: string; summary: string } {
  const { outcome, durationSeconds, recovered, recoveredAtSeconds, nodes, waves } = answer;
  if (outcome !== 'COMPLETED') return { tone: 'bad', title: sentence(outcome), summary: FAILURES[outcome] };
  const title = `Completes in ${duration(durationSeconds ?? 0)}`;
  const scope = plural(nodes.length, 'node') + (waves ? ` in ${plural(waves.length, 'wave')}` : '');
  if (!recovered) {
    return { tone: 'bad', title: `${title}, but does not recover`, summary: `${scope}. Not every replica comes back.` };
  }
  const summary = `${scope}. Every evicted replica is Ready again after ${duration(recoveredAtSeconds ?? 0)}.`;
  if (harms.length === 0) return { tone: 'good', title, summary };
  return { tone: 'warn', title: `${title}, with some harm`, summary };
}

interface Props {
  answer: Answer;
  tools?: JSX.Element;
  onTry?: TryFix;
}

export function DrainResult({ answer, tools, onTry }: Props): JSX.Element {
  const [harms, stages] = useMemo(() => [harmsOf(answer), stagesOf(answer)], [answer]);
  const { tone, title, summary } = verdictOf(answer, harms);
  return (
    <div class="stack">
      <Verdict tone={tone} title={title} tools={tools}>
        {summary}
      </Verdict>
      {answer.blockers.length > 0 && (
        <Card title="Blockers">
          <AdviceList items={answer.blockers} onTry={onTry} />
        </Card>
      )}
      {answer.hints.length > 0 && (
        <Card title="Hints">
          <AdviceList items={answer.hints} onTry={onTry} />
        </Card>
      )}
      {(answer.outcome !== 'REFUSED' || answer.workloads.length > 0) && <Gantt answer={answer} stages={stages} />}
      <AddedNodes nodes={answer.nodesAdded} />
      {harms.length > 0 && (
        <Card title="Harm">
          <ShortList items={harms}>
            {(harm) => (
              <>
                <div>{harm.subject}</div>
                <Badge tone={harm.tone}>{harm.label}</Badge>
              </>
            )}
          </ShortList>
        </Card>
      )}
      <Card title="To do it" tools={<span class="muted small">Stowage never changes a cluster.</span>}>
        <Copyable label="Command" text={answer.command} />
      </Card>
      <Warnings warnings={answer.warnings} />
    </div>
  );
}

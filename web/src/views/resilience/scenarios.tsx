import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { countOf } from '../../../../src/engine/base/collections.js';
import { listed } from '../../../../src/engine/base/words.js';
import type { WorkloadRef } from '../../../../src/engine/contract/common.js';
import type { NodeDrainability } from '../../../../src/engine/contract/drain.js';
import type { FailureDomain } from '../../../../src/engine/contract/resilience.js';
import type { AnswerOf } from '../../api/ask.js';
import { duration, number, sentence } from '../../lib/format.js';
import { Badge, Card, ShortList, Warnings } from '../../ui/parts.js';

const TONES = ['bad', 'warn', 'plain', 'good'] as const;
const LABELS = { bad: 'Unsafe', warn: 'Outage', plain: 'Unchecked', good: 'Safe' };
const FIRST_SCENARIOS = 12;

interface Scenario {
  name: string;
  /** What never comes right. */
  harms: string[];
  /** Null where a saved plan did not look for them. */
  outages: readonly WorkloadRef[] | null;
  ending: string;
}

const toneOf = ({ harms, outages }: Scenario): (typeof TONES)[number] =>
  harms.length > 0 ? 'bad' : !outages ? 'plain' : outages.length > 0 ? 'warn' : 'good';

const lost = (pods: readonly string[]): string[] => (pods.length === 0 ? [] : [`Gone for good: ${listed(pods)}.`]);

/** The worst first. */
function Scenarios({ title, scenarios }: { title: string; scenarios: Scenario[] }): JSX.Element {
  const sorted = TONES.flatMap((tone) => scenarios.filter((each) => toneOf(each) === tone));
  const totals = TONES.map((tone) => [tone, countOf(scenarios, (each) => toneOf(each) === tone)] as const);
  const tools = totals.map(
    ([tone, count]) =>
      count > 0 && (
        <Badge key={tone} tone={tone}>
          {LABELS[tone]}: {number(count)}
        </Badge>
      ),
  );
  return (
    <Card title={title} tools={tools}>
      <ShortList items={sorted} first={FIRST_SCENARIOS}>
        {(scenario) => {
          const { name, harms, outages, ending } = scenario;
          const down = listed((outages ?? []).map((each) => `${each.namespace}/${each.name}`));
          return (
            <>
              <Badge tone={toneOf(scenario)}>{LABELS[toneOf(scenario)]}</Badge>
              <div>
                <strong>{name}</strong>
                {harms.map((harm) => (
                  <p key={harm}>{harm}</p>
                ))}
                <p class="muted">
                  {down && `No Ready pod, at least for a while: ${down}. `}
                  {harms.length === 0 && ending}
                </p>
              </div>
            </>
          );
        }}
      </ShortList>
    </Card>
  );
}

function ofDrain(node: NodeDrainability): Scenario {
  const { name, outcome, recovered, blockers, durationSeconds, outages, lostPods } = node;
  const stuck = outcome === 'COMPLETED' ? [] : [`${sentence(outcome)}. ${blockers[0]?.message ?? ''}`];
  const short = outcome === 'COMPLETED' && !recovered ? ['Drained, but a workload does not recover.'] : [];
  const ending = `Drained in ${duration(durationSeconds ?? 0)}.`;
  return { name, harms: [...stuck, ...short, ...lost(lostPods)], outages, ending };
}

function ofLoss({ value, stranded, lostPods, outages, settledAtSeconds }: FailureDomain): Scenario {
  const harms = stranded.map(({ workload, message }) => `${workload.namespace}/${workload.name}: ${message}`);
  const ending = `Every replica is Ready again after ${duration(settledAtSeconds)}.`;
  return { name: value, harms: [...harms, ...lost(lostPods)], outages, ending };
}

export function DrainabilityResult({ answer }: { answer: AnswerOf<'drainability'> }): JSX.Element {
  const scenarios = useMemo(() => answer.nodes.map(ofDrain), [answer]);
  return (
    <>
      <Scenarios title="Each drain" scenarios={scenarios} />
      <Warnings warnings={answer.warnings} />
    </>
  );
}

export function ResilienceResult({ answer }: { answer: AnswerOf<'resilience'> }): JSX.Element {
  const scenarios = useMemo(() => answer.domains.map(ofLoss), [answer]);
  return (
    <>
      <Scenarios title="Each loss" scenarios={scenarios} />
      <Warnings warnings={answer.warnings} />
    </>
  );
}

import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { MigrationOption, PinnedPod } from '../../../../src/engine/contract/migrate.js';
import { duration, plural } from '../../lib/format.js';
import { AdviceList } from '../../ui/fixes.js';
import { Badge, Card, ShortList, Warnings } from '../../ui/parts.js';
import type { ResultProps } from '../drain/drain-result.js';
import { Gantt } from '../drain/gantt.js';
import { HarmList, harmsOf } from '../drain/harm.js';
import { waveStages } from '../drain/stages.js';
import { Steps, waveSteps } from '../drain/steps.js';
import { type Money, moneyIn, PriceSources } from '../savings/money.js';
import { TypeComparison, zonesInWords } from './type-comparison.js';

function courseInWords(option: MigrationOption, money: Money): string {
  const { nodes, zones, nodesByTotals, waves, durationSeconds, hourlyCostDuring, podsElsewhere } = option;
  const sentences = [
    `Add ${plural(nodes, 'node')}${zones.length > 1 ? `: ${zonesInWords(zones)}` : ''}.`,
    `Once they are Ready, the move takes ${duration(durationSeconds ?? 0)} in ${plural(waves.length, 'wave')}.`,
    hourlyCostDuring !== null && `Meanwhile old and new nodes cost ${money(hourlyCostDuring)} an hour.`,
    nodes > nodesByTotals &&
      `The totals alone ask for ${plural(nodesByTotals, 'node')}, but placing the pods takes more.`,
    podsElsewhere > 0 && `${plural(podsElsewhere, 'replica goes', 'replicas go')} to other pools.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function Move({ option, answer, request }: ResultProps<'migrate'> & { option: MigrationOption }): JSX.Element {
  const { instanceType, works, message, doubt, blockers, waves, command } = option;
  const [course, stages] = useMemo(
    () => [{ timeline: [], nodesAdded: [], workloads: option.workloads }, waveStages(option.waves)],
    [option],
  );
  return (
    <>
      <Card title={`Moving to ${instanceType}`}>
        {works && <p>{courseInWords(option, moneyIn(answer.priceSources))}</p>}
        {message !== null && <p class="notice bad">{message}</p>}
        {doubt !== null && <p class="notice warn">{doubt}</p>}
        {blockers.length > 0 && (
          <AdviceList items={blockers.filter((blocker) => !message?.includes(blocker.message))} onTry={undefined} />
        )}
      </Card>
      {option.workloads.length > 0 && <Gantt course={course} stages={stages} timing={answer.timing} />}
      <HarmList harms={harmsOf(option)} />
      {works && <Steps steps={waveSteps(waves)} script={command} request={request} />}
    </>
  );
}

function PinnedPods({ pods }: { pods: PinnedPod[] }): JSX.Element | null {
  if (pods.length === 0) return null;
  return (
    <Card title="Pods that their disks pin">
      <ShortList items={pods}>
        {({ pod, claim, pinnedTo, node, zone }) => (
          <>
            <div>
              {pod} <span class="muted small">{claim}</span>
            </div>
            <Badge tone={pinnedTo === 'NODE' ? 'bad' : 'plain'}>
              {pinnedTo === 'NODE' ? `Cannot leave ${node}` : `Stays in ${zone ?? 'its zone'}`}
            </Badge>
          </>
        )}
      </ShortList>
    </Card>
  );
}

export function MigrateResult({ answer, request }: ResultProps<'migrate'>): JSX.Element {
  const [type, setType] = useState<string>();
  const chosen = answer.options.find(({ instanceType }) => instanceType === type) ?? answer.options[0];
  return (
    <>
      {chosen && <TypeComparison answer={answer} chosen={chosen} onChoose={setType} />}
      {chosen && <Move key={chosen.instanceType} option={chosen} answer={answer} request={request} />}
      <PinnedPods pods={answer.pinnedPods} />
      <Warnings warnings={answer.warnings} />
      <PriceSources sources={answer.priceSources} />
    </>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FitResultFragment, WorkloadFitFragment } from '../../generated/graphql.js';
import { duration, number, plural, sentence } from '../../lib/format.js';
import { AddedNodes } from '../../ui/added-nodes.js';
import { AdviceList, type TryFix } from '../../ui/fixes.js';
import { Badge, Card, ShortList, Verdict, Warnings } from '../../ui/parts.js';
import { Cell, RowGrid } from '../../ui/row-grid.js';
import { toneOf } from '../../ui/tones.js';
import { Funnel } from './funnel.js';
import { NodeTable } from './node-table.js';

const titleOf = ({ kind, namespace, name }: WorkloadFitFragment): string => `${kind} ${namespace}/${name}`;
const running = ({ placed, withoutIp }: WorkloadFitFragment): number => placed - withoutIp;
const fails = (fit: WorkloadFitFragment): boolean => running(fit) < fit.requested || fit.rollout?.outcome === 'STUCK';

function summaryOf({ verdict, workloads }: FitResultFragment): string {
  if (workloads.length === 0) return 'There is no workload to place.';
  const total = (count: (fit: WorkloadFitFragment) => number): number =>
    workloads.reduce((sum, fit) => sum + count(fit), 0);
  const counts = `${number(total(running))} of ${plural(
    total(({ requested }) => requested),
    'replica',
  )} would run.`;
  return verdict === 'UNKNOWN' ? `${counts} That rests on something that is not modelled: see the warnings.` : counts;
}

function Replicas({ fit }: { fit: WorkloadFitFragment }): JSX.Element {
  return (
    <Badge tone={fails(fit) ? 'bad' : 'good'}>
      {number(running(fit))} of {number(fit.requested)}
    </Badge>
  );
}

function Workload({ fit, onTry }: { fit: WorkloadFitFragment; onTry: TryFix }): JSX.Element {
  const { rollout, hints, preemptions, injectedContainers: sidecars } = fit;
  const advice = rollout?.cause
    ? [{ message: `The rollout is stuck: ${rollout.cause}`, fix: rollout.fix }, ...hints]
    : hints;
  return (
    <>
      <Card title={titleOf(fit)} tools={<Replicas fit={fit} />}>
        {fit.message && <p class="quote">{fit.message}</p>}
        {fit.autoscalerMessage && <p>The autoscaler adds no node: {fit.autoscalerMessage}</p>}
        {fit.withoutIp > 0 && (
          <p>{plural(fit.withoutIp, 'replica')} would get a node but no pod IP, and never start.</p>
        )}
        {rollout?.durationSeconds != null && (
          <p>
            The rollout takes {duration(rollout.durationSeconds)}, with at least {plural(rollout.minReady, 'pod')}{' '}
            Ready.
          </p>
        )}
        {sidecars.length > 0 && <p>Injected containers are counted: {sidecars.map(({ name }) => name).join(', ')}.</p>}
        {fit.nodes.length > 0 && <Funnel nodes={fit.nodes} />}
      </Card>
      {advice.length > 0 && (
        <Card title="Hints">
          <AdviceList items={advice} onTry={onTry} />
        </Card>
      )}
      {preemptions.length > 0 && (
        <Card title="Preemptions">
          <ShortList items={preemptions}>
            {({ node, victims, violatedBudgets }) => (
              <div>
                <strong>{node}</strong> loses {victims.join(', ')}
                {violatedBudgets.length > 0 && `, which breaks the budget of ${violatedBudgets.join(', ')}`}.
              </div>
            )}
          </ShortList>
        </Card>
      )}
      {fit.nodes.length > 0 && <NodeTable nodes={fit.nodes} />}
    </>
  );
}

interface Props {
  answer: FitResultFragment;
  tools?: JSX.Element;
  onTry?: TryFix;
}

export function FitResult({ answer, tools, onTry }: Props): JSX.Element {
  const { verdict, workloads } = answer;
  const [chosen, choose] = useState<string>();
  const shown = workloads.find((fit) => titleOf(fit) === chosen) ?? workloads.find(fails) ?? workloads[0];
  return (
    <div class="stack">
      <Verdict tone={toneOf(verdict)} title={sentence(verdict)} tools={tools}>
        {summaryOf(answer)}
      </Verdict>
      {workloads.length > 1 && (
        <Card title="Workloads">
          <RowGrid
            label="Workloads"
            class="workloads"
            rows={workloads}
            height={8}
            isSelected={(fit) => fit === shown}
            onToggle={(fit) => choose(titleOf(fit))}
          >
            {(fit) => (
              <>
                <Cell>{titleOf(fit)}</Cell>
                <Cell>
                  <Replicas fit={fit} />
                </Cell>
              </>
            )}
          </RowGrid>
        </Card>
      )}
      <AddedNodes nodes={answer.nodesAdded} />
      {shown && <Workload fit={shown} onTry={onTry} />}
      <Warnings warnings={answer.warnings} />
    </div>
  );
}

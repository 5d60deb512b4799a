import type { JSX } from 'preact';
import { groupBy } from '../../../../src/engine/base/collections.js';
import { listed } from '../../../../src/engine/base/words.js';
import type { ConsolidateAnswer, ConsolidationStep, PlannedNode } from '../../../../src/engine/contract/consolidate.js';
import { nameOf } from '../../../../src/engine/headline/index.js';
import { plural, sentence } from '../../lib/format.js';
import { Warnings } from '../../ui/parts.js';
import type { ResultProps } from '../drain/drain-result.js';
import { HarmList, harmsOf, outageHarms } from '../drain/harm.js';
import { type Step, Steps } from '../drain/steps.js';
import { moneyIn, PriceSources } from './money.js';
import { NodeReasons } from './node-reasons.js';
import { NodeShift, type ShiftedNode } from './node-shift.js';

function kindOf({ instanceType, like, pool, zone }: PlannedNode): string {
  const parts = [
    instanceType && `of ${instanceType}`,
    like && `like ${like}`,
    zone && `in ${zone}`,
    pool && `to ${pool}`,
  ];
  return parts.filter(Boolean).join(' ');
}

function detailOf(
  { action, nodes, podsMoved, awaited, worstAvailability: worst }: ConsolidationStep,
  added: PlannedNode[],
): string {
  if (action === 'ADD') {
    return `${listed([...groupBy(added, kindOf)].map(([kind, alike]) => `${plural(alike.length, 'node')} ${kind}`))}.`;
  }
  if (action !== 'DRAIN') return `${listed(nodes)}.`;
  const hit = worst ? ` ${nameOf(worst.workload)} drops to ${worst.minReady} of ${worst.initialReady} Ready.` : '';
  const wait =
    awaited.length === 0 ? '' : ` It first waits for a Ready pod of ${listed(awaited.map(nameOf))} elsewhere.`;
  return `${listed(nodes)}.${wait} ${plural(podsMoved, 'pod moves', 'pods move')}.${hit}`;
}

function shiftOf({ nodesKept, nodesRemoved, nodesAdded, removedPrices }: ConsolidateAnswer): ShiftedNode[] {
  return [
    ...nodesKept.map((node): ShiftedNode => ({ ...node, fate: 'stays' })),
    ...nodesRemoved.map((name, index): ShiftedNode => ({
      name,
      fate: 'goes',
      hourlyPrice: removedPrices[index] ?? null,
    })),
    ...nodesAdded.map((node): ShiftedNode => ({ ...node, fate: 'comes' })),
  ];
}

export function ConsolidateResult({ answer, request }: ResultProps<'consolidate'>): JSX.Element {
  const { nodesKept, nodesAdded, command, priceSources, outages } = answer;
  const money = moneyIn(priceSources);
  const steps = answer.steps.map((step): Step => ({
    title: sentence(step.action),
    detail: detailOf(step, nodesAdded),
    script: step.commands.join('\n'),
  }));
  const kept = nodesKept.map((node) => ({
    ...node,
    reason: sentence(node.reason),
    note: node.hourlyPrice === null ? undefined : `${money(node.hourlyPrice)} an hour`,
  }));
  return (
    <>
      <NodeShift
        nodes={shiftOf(answer)}
        costs={answer}
        bound={{ hourlyCost: answer.hourlyCostLowerBound, nodes: answer.nodesLowerBound }}
        money={money}
      />
      <HarmList harms={[...outageHarms(outages), ...harmsOf(answer)]} />
      {command !== null && <Steps steps={steps} script={command} request={request} />}
      <NodeReasons title="Nodes that stay" nodes={kept} />
      <Warnings warnings={answer.warnings} />
      <PriceSources sources={priceSources} />
    </>
  );
}

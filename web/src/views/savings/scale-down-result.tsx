import type { JSX } from 'preact';
import type { NodeFate } from '../../../../src/engine/contract/scale-down.js';
import { duration } from '../../lib/format.js';
import { AddedNodes } from '../../ui/added-nodes.js';
import { Warnings } from '../../ui/parts.js';
import { Empty } from '../../ui/states.js';
import type { ResultProps } from '../drain/drain-result.js';
import { HarmList, harmsOf, outageHarms } from '../drain/harm.js';
import { moneyIn, PriceSources } from './money.js';
import { type NodeReason, NodeReasons } from './node-reasons.js';
import { NodeShift, type ShiftedNode } from './node-shift.js';
import { linkTo } from '../../shell/route.js';

export function ScaleDownResult({ answer, onTry }: ResultProps<'scaleDown'>): JSX.Element {
  const { autoscaler, nodes, nodesAdded, priceSources, snapshot } = answer;
  if (autoscaler === 'NONE') {
    return (
      <Empty title="Nothing scales this cluster down">
        Neither the snapshot nor the settings show Karpenter or cluster-autoscaler.{' '}
        <a href={linkTo('consolidate', { cluster: snapshot.cluster })}>See which nodes you could remove yourself.</a>
      </Empty>
    );
  }
  const money = moneyIn(priceSources);
  const noted = (node: NodeFate): NodeReason => {
    const { action, hourlyPrice, goneAtSeconds } = node;
    const notes = [
      hourlyPrice !== null && `${money(hourlyPrice)} an hour`,
      goneAtSeconds !== null && `${action === 'REPLACE' ? 'replaced' : 'gone'} after ${duration(goneAtSeconds)}`,
    ];
    return { ...node, note: notes.filter(Boolean).join(' · ') };
  };
  const shifted = [
    ...nodes.map((node): ShiftedNode => ({ ...node, fate: node.action === 'KEEP' ? 'stays' : 'goes' })),
    ...nodesAdded.map((node): ShiftedNode => ({ ...node, fate: 'comes' })),
  ];
  return (
    <>
      <NodeShift nodes={shifted} costs={answer} money={money} />
      <NodeReasons
        title="Nodes that stay"
        nodes={nodes.filter(({ action }) => action === 'KEEP').map(noted)}
        onTry={onTry}
      />
      <NodeReasons title="Nodes that go" nodes={nodes.filter(({ action }) => action !== 'KEEP').map(noted)} />
      <HarmList harms={[...outageHarms(answer.outages), ...harmsOf({ ...answer, lostEmptyDirs: [] })]} />
      <AddedNodes nodes={nodesAdded} currency={priceSources[0]?.currency} />
      <Warnings warnings={answer.warnings} />
      <PriceSources sources={priceSources} />
    </>
  );
}

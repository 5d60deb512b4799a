import { counted, listed } from '../../base/words.js';
import type { Fix } from '../../contract/common.js';
import type { Labels } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import type { Cycle } from '../../scheduler/framework/cycle.js';
import { PASS } from '../../scheduler/framework/plugin.js';
import { CORDON_TAINT, untoleratedTaint } from '../../kubernetes/taints.js';
import { changing, type Ladder } from './fix.js';

const MOST_STEPS = 100;

export function addingNodes(like: string, count: number, labels?: Labels): Fix {
  const addNodes = { count, like, ...(labels && { labels }) };
  return changing(`Add ${counted(count, 'node')} like ${like}.`, { addNodes });
}

export function moreNodesLike({ name }: ClusterNode, fewest: number, most: number): Ladder {
  return { steps: Math.min(most - fewest + 1, MOST_STEPS), at: (step) => addingNodes(name, fewest + step) };
}

export function uncordoning(names: readonly string[]): Fix {
  return changing(`Uncordon ${listed(names)}.`, ...names.map((node) => ({ uncordon: { node } })));
}

/** Whether the node would take the cycle's pod, but for its cordon. */
export function isOnlyCordoned({ checks, pod, rejection }: Cycle, node: ClusterNode): boolean {
  if (!node.cordoned || !node.alive || rejection) return false;
  const otherTaints = node.taints.filter(({ key }) => key !== CORDON_TAINT.key);
  return (
    untoleratedTaint(pod.shape.spec.tolerations, otherTaints) === undefined &&
    checks.every(
      ({ plugin, prepared }) =>
        plugin === 'NodeUnschedulable' || plugin === 'TaintToleration' || prepared.status(node) === PASS,
    )
  );
}

import { counted } from '../../base/words.js';
import { countOf } from '../../base/collections.js';
import { changing, type Ladder } from '../fixes/fix.js';
import { moreNodesLike } from '../fixes/nodes.js';
import type { HintRule } from './subject.js';

/** A fix names its nodes one by one, and one with many more would help no one. */
const MOST_NODES_CHANGED = 20;
/** Kubernetes is made for 110 pods on a node, and advice to go far beyond that would only move the trouble. */
const MOST_SLOTS = 256;

/** "Too many pods" on nodes with CPU and memory to spare. More slots are of use only where there are addresses. */
export const podSlots: HintRule = ({ session, requested, failure }) => {
  const survey = failure?.survey;
  if (!survey) return [];
  const { resources } = session.cluster.nodes;
  const { shape, pinnedTo } = survey.pod;
  const slotless = survey.full
    .map((node) => ({ node, slots: resources.slots.allocatable.at(node) }))
    .filter(({ node, slots }) => node.pods.length >= slots)
    .filter(({ node }) => shape.demands.every(({ name, amount }) => amount <= resources.get(name).free(node)));
  const [first] = slotless;
  if (first === undefined) return [];

  const missing = Math.max(1, requested - countOf(failure.pods, (pod) => pod.bound));
  const changed = slotless
    .slice(0, Math.min(missing, MOST_NODES_CHANGED))
    .map(({ node }) => ({ node: node.name, taken: node.pods.length }));
  const moreSlots: Ladder = {
    steps: Math.min(missing, MOST_SLOTS - Math.max(...changed.map(({ taken }) => taken))),
    at: (step) => {
      const limits = changed.map(({ node, taken }) => ({ node, maxPods: taken + step + 1 }));
      const words = limits.map(({ node, maxPods }) => `${maxPods} on ${node}`).join(', ');
      return changing(`Raise max pods to ${words}.`, ...limits.map((setMaxPods) => ({ setMaxPods })));
    },
  };
  return [
    {
      code: 'POD_SLOTS_RUN_OUT',
      message: `The pod's requests fit on ${counted(slotless.length, 'node')} with no free pod slot, such as ${first.node.name} with ${first.slots}.`,
      remedies: [
        ...(moreSlots.steps > 0 ? [moreSlots] : []),
        ...(pinnedTo === null ? [moreNodesLike(first.node, 1, missing)] : []),
      ],
    },
  ];
};

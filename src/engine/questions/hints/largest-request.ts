import { groupBy } from '../../base/collections.js';
import { HOSTNAME } from '../../kubernetes/labels.js';
import type { Demand } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import type { Edit } from '../fixes/edits.js';
import { exclusiveDomains } from './one-replica-per-domain.js';
import { grainOf, leastSensible, lowering, spell } from './request-edits.js';
import { editingSpec, type HintRule, type Subject } from './subject.js';
import type { Survey } from './survey.js';

/** What a node has for the workload, once its own pods are out of the way. */
interface Room {
  readonly slots: number;
  /** In the order of the pod's demands. */
  readonly free: readonly number[];
}

function isOnePerNode({ pinnedTo, shape }: Pod): boolean {
  return pinnedTo !== null || exclusiveDomains(shape).some(([key]) => key === HOSTNAME);
}

function roomsFor({ session }: Subject, { pod, eligible }: Survey, pods: readonly Pod[]): Room[] {
  const { resources } = session.cluster.nodes;
  const ownPods = groupBy(pods, ({ node }) => node);
  const mostPods = isOnePerNode(pod) ? 1 : Infinity;
  const nodes = pod.pinnedTo === null ? eligible : new Set([...eligible, ...pods.flatMap(({ node }) => node ?? [])]);
  return [...nodes].map((node) => {
    const own = ownPods.get(node) ?? [];
    return {
      slots: Math.min(mostPods, resources.slots.allocatable.at(node) - node.pods.length + own.length),
      free: pod.shape.demands.map(({ name }) =>
        own.reduce((sum, { shape }) => sum + shape.request(name), resources.get(name).free(node)),
      ),
    };
  });
}

/** Whether the rooms take that many pods. An amount of zero asks for nothing. */
function holds(rooms: readonly Room[], amounts: readonly number[], replicas: number): boolean {
  let total = 0;
  for (const { slots, free } of rooms) {
    const fitting = amounts.reduce(
      (least, amount, i) => (amount > 0 ? Math.min(least, Math.floor((free[i] ?? 0) / amount)) : least),
      slots,
    );
    total += Math.max(0, fitting);
    if (total >= replicas) return true;
  }
  return false;
}

/** The most that the sums allow, lowering one resource if that is enough; null if no request is small enough. */
function boundOf(rooms: readonly Room[], demands: readonly Demand[], replicas: number): number[] | null {
  const asked = demands.map(({ amount }) => amount);
  const culprit = asked.findIndex((_, i) => holds(rooms, asked.with(i, 0), replicas));
  let amounts = culprit < 0 ? asked.map(() => 0) : asked.with(culprit, 0);
  for (const [i, { name, amount }] of demands.entries()) {
    if (holds(rooms, amounts.with(i, amount), replicas)) {
      amounts = amounts.with(i, amount);
      continue;
    }
    const grain = grainOf(name);
    let [low, high] = [0, Math.ceil(Math.min(amount, Number.MAX_SAFE_INTEGER) / grain)];
    while (high - low > 1) {
      const middle = low + Math.floor((high - low) / 2);
      if (holds(rooms, amounts.with(i, middle * grain), replicas)) low = middle;
      else high = middle;
    }
    if (low === 0) return null;
    amounts = amounts.with(i, low * grain);
  }
  return amounts;
}

/** The sums give a bound. Where spread or affinity asks for less, the trials find out how much. */
export const largestRequest: HintRule = (subject) => {
  const { failure, requested } = subject;
  const survey = failure?.survey;
  if (!survey || survey.full.length === 0) return [];
  const { shape } = survey.pod;
  const bound = boundOf(roomsFor(subject, survey, failure.pods), shape.demands, requested);
  if (bound === null) return [];

  const { resources } = subject.session.cluster.nodes;
  const limits = shape.demands.map(({ name, amount }, i) => ({ name, amount, most: bound[i] ?? amount }));
  const cut = limits.filter(({ amount, most }) => most < amount);
  const lacking = limits.filter(({ name, amount }) =>
    survey.full.some((node) => resources.get(name).free(node) < amount),
  );
  const lowered = cut.length > 0 ? cut : lacking;
  if (lowered.length === 0) return [];

  // In grains, from the most that the sums allow down to the least that makes sense.
  const ranges = lowered.map(({ name, most }) => ({
    name,
    high: Math.floor(most / grainOf(name)),
    low: Math.max(1, Math.ceil(leastSensible(subject, shape, name) / grainOf(name))),
  }));
  if (ranges.some(({ high, low }) => high < low)) return [];
  const steps = Math.max(...ranges.map(({ high, low }) => high - low)) + 1;
  const targetsAt = (step: number): [string, number][] =>
    ranges.map(({ name, high, low }) => [
      name,
      (high - Math.ceil(((high - low) * step) / Math.max(1, steps - 1))) * grainOf(name),
    ]);
  const inWords = (step: number): string =>
    targetsAt(step)
      .map(([name, units]) => `${spell(name, units)} of ${name}`)
      .join(' and ');
  const editsAt = (step: number): Edit[] =>
    targetsAt(step).flatMap(([name, units]) => lowering(subject, shape, name, units));
  const who = requested === 1 ? 'The pod fits if it requests' : `All ${requested} replicas fit if each requests`;
  return [
    {
      code: 'LARGEST_REQUEST_THAT_FITS',
      message: (step) => `${who} no more than ${inWords(step)}.`,
      remedies: [
        { steps, at: (step) => editingSpec(`Lower the pod's request to ${inWords(step)}.`, subject, editsAt(step)) },
      ],
    },
  ];
};

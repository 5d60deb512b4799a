import { groupBy } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { listed } from '../../base/words.js';
import type { ConsolidateRequest } from '../../contract/consolidate.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import { describeWorkload, workloadKey } from '../../model/workload.js';
import { ZONE_LABEL } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import type { Load, Region } from '../packing/loads.js';
import { avoidsItsLike, type Need, needsOf, type Rooms } from '../packing/needs.js';
import { demandsOf } from '../peak/demand.js';
import { peak, peakFits } from '../peak/peak.js';
import { resilience } from '../resilience/resilience.js';
import type { Reason } from './scope.js';

const LOSSES = { NODE: { by: HOSTNAME, noun: 'node' }, ZONE: { by: ZONE_LABEL, noun: 'zone' } };
/** Other ways of being stranded, such as a quota, are the same with any nodes. */
const FOR_WANT_OF_ROOM = ['REPLACEMENT_UNSCHEDULABLE', 'REPLACEMENT_WITHOUT_IP'];
const REASON = 'NEEDED_TO_SURVIVE';

/** Something that must stay true. */
export interface Invariant {
  /** What any nodes must supply if it is to hold. */
  readonly needs: readonly Need[];
  /** What they most likely must, which guides the search and is no part of the bound. */
  readonly likelyNeeds: readonly Need[];
  /** Simulates it on the cluster as it is; null if it holds. */
  check(session: Session): Reason | null;
}

/** The pods, on a list of the present nodes and the samples of new ones. */
export interface Packing {
  readonly nodes: readonly ClusterNode[];
  readonly loads: readonly Load[];
  readonly rooms: Rooms;
}

export function invariantsOf(session: Session, request: ConsolidateRequest, packing: Packing): Invariant[] {
  const wanted = new Set(request.surviving);
  if (request.peak && !wanted.has('PEAK')) throw InputError.at('INVALID_REQUEST', 'peak', 'Needs PEAK in "surviving"');
  return [...wanted].map((what) =>
    what === 'PEAK' ? atThePeak(session, request, packing) : afterLoss(session, LOSSES[what], packing),
  );
}

function afterLoss({ warnings }: Session, { by, noun }: typeof LOSSES.NODE, packing: Packing): Invariant {
  const { nodes, loads, rooms } = packing;
  const domains = nodes.map(({ labels }) => labelOf(labels, by));
  const values = [...new Set(domains)].flatMap((value) => value ?? []);
  if (values.length < 2) {
    const message = `No plan survives the loss of a ${noun}: the nodes and candidates have ${values.length === 0 ? 'no label' : 'only one value of'} ${by}`;
    throw InputError.at('INVALID_REQUEST', 'surviving', message);
  }
  const tied = tiedWorkloads(loads, domains, by);
  if (tied.size > 0) {
    const names = listed([...tied.values()], 5);
    const message = `With any nodes, the loss of a ${noun} strands pods of ${names}, because of their disks or rules. The plan leaves them out of "surviving".`;
    warnings.add('CANNOT_SURVIVE', noun, message);
  }
  // A Job may count a lost pod as its last failure, and make no other.
  const bound = loads.filter(
    ({ pod }) => !tied.has(workloadKey(pod.workload.ref)) && !pod.controller.type.runsToCompletion,
  );
  const needs = needsOf(bound, nodes, rooms);
  const without = (value: string, { amount, supply, shortfall }: Need): Need => ({
    amount,
    supply: supply.map((each, i) => (domains[i] === value ? 0 : each)),
    shortfall: (supplied) => `after the loss of the ${noun} ${value}, ${shortfall(supplied)}`,
  });
  return {
    needs:
      by === HOSTNAME
        ? needs.map((need) => ({ ...need, sparesOne: true }))
        : values.flatMap((value) => needs.map((need) => without(value, need))),
    likelyNeeds: [],
    check(session) {
      if (!session.cluster.nodes.all.some(({ labels }) => labelOf(labels, by) !== undefined)) return null;
      // A StatefulSet replaces a pod only once its Node is deleted, as a cloud soon does.
      for (const { value, stranded } of resilience(session, { by, nodeDeletedAfterSeconds: 0 }).domains) {
        const lost = stranded.find((it) => FOR_WANT_OF_ROOM.includes(it.code) && !tied.has(workloadKey(it.workload)));
        if (lost === undefined) continue;
        const message = `The loss of the ${noun} ${value} strands ${describeWorkload(lost.workload)}: ${lost.message}`;
        return { reason: REASON, message };
      }
      return null;
    },
  };
}

/** The workloads, in words by key, that have a pod with only one domain to go to, or a replica in every domain. */
function tiedWorkloads(
  loads: readonly Load[],
  domains: readonly (string | undefined)[],
  by: string,
): Map<string, string> {
  const tied = new Map<string, string>();
  const reach = (region: Region): number => new Set(domains.filter((_, i) => region[i])).size;
  for (const [region, members] of groupBy(loads, (load) => load.region)) {
    const count = reach(region);
    for (const [{ ref }, own] of groupBy(members, ({ pod }) => pod.workload)) {
      // There can always be one more node, and never one more zone.
      const fillsAll = by !== HOSTNAME && own.filter((load) => avoidsItsLike(load, by)).length >= count;
      const hasOneHome = by === HOSTNAME ? own.some(({ home }) => count <= Number(region[home])) : count <= 1;
      if (fillsAll || hasOneHome) tied.set(workloadKey(ref), describeWorkload(ref));
    }
  }
  return tied;
}

function atThePeak(session: Session, { peak: scenario = {} }: ConsolidateRequest, packing: Packing): Invariant {
  const { nodes, loads, rooms } = packing;
  const underPeak = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw error instanceof InputError ? error.under('peak') : error;
    }
  };
  const demands = underPeak(() => demandsOf(session, scenario));
  const grown = [...groupBy(loads, ({ pod }) => pod.workload)].flatMap(([workload, own]) => {
    const more = Math.max(0, (demands.get(workload)?.wanted ?? 0) - own.length);
    return own.concat(own.slice(0, 1).flatMap((load) => new Array<Load>(more).fill({ ...load, home: -1 })));
  });
  const isLost = ({ labels }: ClusterNode): boolean =>
    scenario.lostZone !== undefined && labelOf(labels, ZONE_LABEL) === scenario.lostZone;
  const likelyNeeds = needsOf(grown, nodes, rooms).map((need) => ({
    ...need,
    supply: nodes.map((node, i) => (isLost(node) ? 0 : (need.supply[i] ?? 0))),
  }));
  return {
    needs: [],
    likelyNeeds,
    check: (trial) =>
      underPeak(() => {
        if (peakFits(trial, scenario)) return null;
        const short = trial.trial((again) => peak(again, scenario).workloads.find((it) => it.started < it.wanted));
        const which = short ? `${describeWorkload(short)} starts ${short.started} of ${short.wanted}` : 'not all start';
        return { reason: REASON, message: `At the peak, ${which}: ${short?.message ?? 'no room is left'}` };
      }),
  };
}

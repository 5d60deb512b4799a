import { getOrCreate, groupBy } from '../../base/collections.js';
import { counted, listed, number } from '../../base/words.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import { matchesSelector } from '../../kubernetes/selectors.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { formatUnits } from '../../model/requests.js';
import { describeWorkload } from '../../model/workload.js';
import { amountsOf, capacityOf, isResource, type Load, type Region } from './loads.js';

// Leaving a need out only lowers the bound, so these keep the program small.
const MOST_REGIONS = 32;
const MOST_SIZES = 4;
const MOST_SPREAD_OUT = 5;
/** A pod is large if fewer than this many would fill the roomiest node. */
const LARGE = 10;

/** Something that any set of nodes must supply, if the pods are to run on it. */
export interface Need {
  readonly amount: number;
  /** What each node of the list gives. */
  readonly supply: readonly number[];
  /** Says what is wrong with nodes that give only this much. */
  readonly shortfall: (supplied: number) => string;
  /** A rule and not a load, so that no margin is added to it. */
  readonly isLimit?: boolean;
  /** Whether it must be met without the node that gives most. */
  readonly sparesOne?: boolean;
}

/** What each node has of a measure, beside the pods that are taken as given. */
export type Rooms = (measure: string) => readonly number[];

export function roomsOf(cluster: Cluster, nodes: readonly ClusterNode[], isGiven: (pod: Pod) => boolean): Rooms {
  const given = nodes.map(({ pods }) => pods.filter(isGiven).map((pod) => amountsOf(cluster, pod)));
  const known = new Map<string, number[]>();
  const roomOn = (node: ClusterNode, i: number, measure: string): number =>
    (given[i] ?? []).reduce((left, amounts) => left - (amounts.get(measure) ?? 0), capacityOf(cluster, node, measure));
  return (measure) => getOrCreate(known, measure, () => nodes.map((node, i) => Math.max(0, roomOn(node, i, measure))));
}

/**
 * Hall's condition for each region: the pods that can go nowhere else must fit into its nodes. If disks tie 70 pods to
 * the zone a, and a node attaches 20, then a needs 4 nodes, however much room the other zones have.
 */
export function needsOf(loads: readonly Load[], nodes: readonly ClusterNode[], rooms: Rooms): Need[] {
  const groups = [...groupBy(loads, ({ region }) => region)].sort(([, a], [, b]) => b.length - a.length);
  const regions = groups.slice(0, MOST_REGIONS).map(([region]) => region);
  const anywhere = nodes.map((_, i) => groups.some(([region]) => region[i]));
  if (!regions.some((region) => isWithin(anywhere, region))) regions.push(anywhere);
  const ofRegions = regions.flatMap((region) => {
    const confined = groups.flatMap(([own, members]) => (isWithin(own, region) ? members : []));
    const measures = new Set<string>();
    for (const { amounts } of confined) for (const measure of amounts.keys()) measures.add(measure);
    return [...measures].flatMap((measure) => needsIn(region, confined, measure, rooms(measure)));
  });
  return [...ofRegions, ...nodesOfTheirOwn(loads, nodes)];
}

function isWithin(inner: Region, outer: Region): boolean {
  return inner.every((isIn, i) => !isIn || outer[i]);
}

function needsIn(region: Region, loads: readonly Load[], measure: string, room: readonly number[]): Need[] {
  const sizeOf = ({ amounts }: Load): number => amounts.get(measure) ?? 0;
  const takers = loads.filter((load) => sizeOf(load) > 0);
  const spell = (units: number): string =>
    isResource(measure) ? `${formatUnits(measure, units)} of ${measure}` : `${number(units)} ${measure}`;
  const total = tally(takers, sizeOf, region, room);
  const sum: Need = {
    ...total,
    shortfall(supplied) {
      const pods = listed(
        takers.map(({ pod }) => pod.id),
        1,
      );
      return supplied === 0
        ? `no node would be left for ${pods}`
        : `${pods} would need ${spell(total.amount)}, and the nodes that they may use would have ${spell(supplied)}`;
    },
  };
  if (!isResource(measure)) return takers.length > 0 ? [sum] : [];

  // Three pods of 3 cores need three nodes of 5 cores, although two have the sum.
  const roomiest = room.reduce((most, each, i) => (region[i] ? Math.max(most, each) : most), 0);
  const sizes = [...new Set(takers.map(sizeOf))].filter((size) => size * LARGE > roomiest).sort((a, b) => b - a);
  const counts = sizes.slice(0, MOST_SIZES).map((size): Need => {
    const large = takers.filter((load) => sizeOf(load) >= size);
    const places = room.map((each) => Math.floor(each / size));
    return {
      ...tally(large, () => 1, region, places),
      shortfall: (supplied) =>
        `there would be room for ${number(supplied)} of the ${counted(large.length, 'pod')} with ${spell(size)} or more`,
    };
  });
  return takers.length > 0 ? [sum, ...counts] : [];
}

/** A node outside the region, or one that is overfull, still supplies what its own pods take. */
function tally(
  loads: readonly Load[],
  weightOf: (load: Load) => number,
  region: Region,
  room: readonly number[],
): Pick<Need, 'amount' | 'supply'> {
  const held = room.map(() => 0);
  let amount = 0;
  for (const load of loads) {
    amount += weightOf(load);
    if (load.home >= 0) held[load.home] = (held[load.home] ?? 0) + weightOf(load);
  }
  return { amount, supply: held.map((own, i) => Math.max(own, region[i] ? (room[i] ?? 0) : 0)) };
}

/** Whether the pod's successor keeps out of any domain of this label that has a pod like it, or like itself. */
export function avoidsItsLike({ pod, shape }: Load, key: string): boolean {
  const shunsDomain = shape.antiAffinity.some(
    (term) =>
      term.topologyKey === key &&
      !(term.namespaces?.length ?? term.namespaceSelector) &&
      !term.mismatchLabelKeys?.length &&
      [shape, pod.shape].every(({ labels }) => matchesSelector(term.labelSelector, labels)),
  );
  const sharesPort = shape.hostPorts.some(({ port }) => pod.shape.hostPorts.some((own) => own.port === port));
  return shunsDomain || (key === HOSTNAME && sharesPort);
}

/** Replicas that keep apart need a node each. Those that share one today may go on doing so. */
function nodesOfTheirOwn(loads: readonly Load[], nodes: readonly ClusterNode[]): Need[] {
  const apart = loads.filter((load) => avoidsItsLike(load, HOSTNAME));
  const sets = [...groupBy(apart, ({ pod }) => pod.controller).values()].sort((a, b) => b.length - a.length);
  const largest = [...groupBy(sets, ([first]) => first?.region).values()].flatMap((it) => it.slice(0, MOST_SPREAD_OUT));
  return largest.slice(0, MOST_REGIONS).map((replicas) => {
    const homes = new Set(replicas.flatMap(({ home }) => (home < 0 ? [] : home)));
    const regions = [...new Set(replicas.map(({ region }) => region))];
    const amount = homes.size + replicas.filter(({ home }) => home < 0).length;
    const [name = ''] = replicas.slice(0, 1).map(({ pod }) => describeWorkload(pod.workload.ref));
    const supply = nodes.map(({ labels }, i) => {
      if (!regions.some((region) => region[i])) return Number(homes.has(i));
      return labelOf(labels, HOSTNAME) === undefined ? Infinity : 1;
    });
    const shortfall = (supplied: number): string =>
      `${name} needs ${counted(amount, 'node')}, since its replicas keep apart, and would have ${number(supplied)}`;
    return { amount, supply, shortfall };
  });
}

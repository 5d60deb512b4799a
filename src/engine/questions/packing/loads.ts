import { getOrCreate } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { POD_INPUTS } from '../../model/pod-inputs.js';
import type { PodShape } from '../../model/pod-shape.js';
import { Pod } from '../../model/pod.js';
import { claimsOf } from '../../model/volumes.js';
import type { Controller } from '../../model/workload.js';
import { PASS } from '../../scheduler/framework/plugin.js';
import { attachedVolumeOf } from '../../scheduler/volumes/attachments.js';
import { shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';

/** The filters whose verdict on a node is the same wherever other pods go. */
const STATIC_FILTERS = new Set(['NodeUnschedulable', 'TaintToleration', 'NodeAffinity', 'VolumeBinding', 'VolumeZone']);

// What a pod takes of a node beside its requests. No resource has a space in its name.
export const SLOTS = 'pod slots';
const ADDRESSES = 'pod IPs';
const VOLUMES = 'volumes of ';

/** For each node of a list, whether a pod may go there. Equal regions are one object. */
export type Region = readonly boolean[];

/** A pod, as something to pack. */
export interface Load {
  readonly pod: Pod;
  /** That of the pod which would take its place. */
  readonly shape: PodShape;
  /** Its node's position in the list, where it may stay even outside its region; -1 if it has none. */
  readonly home: number;
  readonly region: Region;
  /** By measure: a resource, slots, addresses, or one driver's volumes. */
  readonly amounts: ReadonlyMap<string, number>;
}

export class Regions {
  private readonly known = new Map<string, Region>();

  of(flags: Region): Region {
    return getOrCreate(this.known, flags.map(Number).join(''), () => flags);
  }
}

/** Where it is in doubt, a load is too light and its region too wide, so that a bound on loads holds for the pods. */
export function loadsOf(session: Session, pods: readonly Pod[], nodes: readonly ClusterNode[]): Load[] {
  const { cluster, scheduler, host } = session;
  const positions = new Map<ClusterNode | null, number>(nodes.map((node, i) => [node, i]));
  const regions = new Regions();
  const byChecks = new Map<string, Region>();
  const byShape = new Map<PodShape, Region>();
  const successors = new Map<Controller, PodShape | string>();

  const successorOf = ({ controller, name, shape, node }: Pod): PodShape => {
    const { template: source } = controller;
    if (!source || node === null) return shape;
    const made = getOrCreate(successors, controller, () => shapeFor(session, { controller, name, source }));
    return typeof made === 'string' ? shape : made;
  };
  const regionOf = (pod: Pod, shape: PodShape): Region => {
    host.checkpoint();
    const probe = new Pod(0, pod.name, shape, pod.controller);
    // An ephemeral volume is made anew, wherever the replacement goes.
    const ephemeral = POD_INPUTS.ephemeralClaims.read(pod);
    probe.claims = pod.claims.filter((claim) => !ephemeral.includes(claim));
    const checks = scheduler.cycleFor(probe).checks.filter(({ plugin }) => STATIC_FILTERS.has(plugin));
    const judge = (): Region =>
      regions.of(nodes.map((node) => checks.every(({ prepared }) => prepared.status(node) === PASS)));
    if (checks.some(({ prepared }) => prepared.key === undefined)) return judge();
    return getOrCreate(byChecks, checks.map(({ plugin, prepared }) => `${plugin} ${prepared.key}`).join('\n'), judge);
  };

  return pods.map((pod) => {
    const shape = successorOf(pod);
    const region =
      pod.claims.length > 0 ? regionOf(pod, shape) : getOrCreate(byShape, shape, () => regionOf(pod, shape));
    return { pod, shape, home: positions.get(pod.node) ?? -1, region, amounts: amountsOf(cluster, pod, shape) };
  });
}

/** The lesser of what the pod and its successor take. */
export function amountsOf(cluster: Cluster, pod: Pod, successor = pod.shape): Map<string, number> {
  const { shape, node } = pod;
  const amounts = new Map([[SLOTS, 1]]);
  for (const { name, amount } of shape.demands) {
    // A pod runs with a resource that its node lacks only where the scheduler does not count that.
    const isCounted = node === null || cluster.nodes.resources.get(name).allocatable.at(node) > 0;
    if (isCounted) amounts.set(name, Math.min(amount, successor.request(name)));
  }
  if (shape.takesPodIp && successor.takesPodIp) amounts.set(ADDRESSES, 1);
  for (const claim of claimsOf(cluster, pod)) {
    const volume = attachedVolumeOf(cluster, claim);
    if (volume === null || cluster.usersOf(pod.namespace, claim.metadata.name).size > 1) continue;
    amounts.set(VOLUMES + volume.driver, (amounts.get(VOLUMES + volume.driver) ?? 0) + 1);
  }
  return amounts;
}

export function isResource(measure: string): boolean {
  return !measure.includes(' ');
}

export function capacityOf({ nodes, objects }: Cluster, node: ClusterNode, measure: string): number {
  if (isResource(measure)) return nodes.resources.get(measure).allocatable.at(node);
  if (measure === SLOTS) return nodes.resources.slots.allocatable.at(node);
  if (measure === ADDRESSES) return node.podIps ?? Infinity;
  const drivers = objects.get('CSINode', node.name)?.spec?.drivers;
  return drivers?.find(({ name }) => VOLUMES + name === measure)?.allocatable?.count ?? Infinity;
}

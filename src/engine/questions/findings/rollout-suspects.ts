import { HOSTNAME } from '../../kubernetes/labels.js';
import { chargePod } from '../../admission/resource-quota.js';
import { countOf, getOrCreate } from '../../base/collections.js';
import { needsDevices } from '../../devices/reserving.js';
import { requiredFeatures } from '../../model/declared-features.js';
import { sharedDisks } from '../../model/held-volumes.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { updateRulesOf } from '../../model/workload-kinds/index.js';
import { wantedReplicas, type Workload, type WorkloadObject } from '../../model/workload.js';
import { Cycle } from '../../scheduler/framework/cycle.js';
import type { Profile } from '../../scheduler/framework/plugin.js';
import { derived } from '../../model/derived.js';
import { NodeTrial } from '../../scheduler/framework/node-trial.js';
import { nextOrder } from '../../simulation/controllers/index.js';
import { freeAddresses } from '../../simulation/kubelets.js';
import { buildPod, shapeFor } from '../../simulation/pod-factory.js';
import { namesSystem, wrongSystem } from '../../simulation/pod-start.js';
import type { Session } from '../../simulation/session.js';
import { type PlacedPod, placedPods } from './audit.js';

const SPREAD = 'PodTopologySpread';

const lenientProfiles = derived(() => new WeakMap<Profile, Profile>());

function cycleWithoutSpread({ cluster, scheduler }: Session, pod: Pod): Cycle {
  const profile = scheduler.profileOf(pod.shape);
  const lenient = (): Profile => ({ ...profile, filters: profile.filters.filter(({ name }) => name !== SPREAD) });
  return new Cycle(cluster, getOrCreate(lenientProfiles(cluster), profile, lenient), pod);
}

function startsOn(cycle: Cycle, node: ClusterNode): boolean {
  return cycle.rejection === null && cycle.passes(node) && (!cycle.pod.shape.takesPodIp || freeAddresses(node) > 0);
}

/** Whether the cycle's pod would start on the old pod's node once that has gone. */
function takesThePlaceOf(cycle: Cycle, old: PlacedPod): boolean {
  return NodeTrial.run(cycle, old.node, (trial) => {
    trial.remove(old);
    return startsOn(cycle, old.node);
  });
}

/** Whether that many nodes have room for the cycle's pod: in each domain of `key`, or with none in the whole cluster. */
function hasSpareNodes(cycle: Cycle, wanted: number, key?: string): boolean {
  const spare = new Map<string | undefined, number>();
  for (const node of cycle.cluster.nodes.all) {
    const domain = key === undefined ? undefined : node.labels[key];
    const found = spare.get(domain) ?? 0;
    if (found < wanted) spare.set(domain, found + Number(startsOn(cycle, node)));
    else if (key === undefined) break;
  }
  return [...spare.values()].every((found) => found >= wanted);
}

/** Whether the rollout may stop an old pod before a new one is Ready. */
export function stopsOldPodsFirst(object: WorkloadObject): boolean {
  return updateRulesOf(object)?.stopsOldPodsFirst ?? true;
}

/**
 * Simulating every rollout of a large cluster would take minutes. This clears a workload by filters alone, where each
 * old pod leaves room that a new one can use or a spare node stands in for it, and the first new pod has room too. The
 * caller must revert.
 */
export function mayStall(session: Session, workload: Workload, object: WorkloadObject): boolean {
  const order = workload.current && nextOrder(session.cluster, workload.current);
  if (!order || workload.pods.some((pod) => pod.active && !pod.ready)) return true;
  const shape = shapeFor(session, order);
  if (typeof shape === 'string' || chargePod(session.cluster, shape) !== null) return true;
  if (namesSystem(shape) && session.cluster.nodes.all.some((node) => wrongSystem(shape, node))) return true;
  // Trying a node without one of its pods frees no devices.
  if (workload.pods.some((pod) => needsDevices(pod, session.cluster))) return true;
  if (workload.type.perNode) return !stopsOldPodsFirst(object) || requiredFeatures(shape.spec).length > 0;

  const pods = placedPods(workload);
  if (pods.length < wantedReplicas(object)) return true;
  if (workload.type.keepsNames) return !pods.every((pod) => takesThePlaceOf(session.scheduler.cycleFor(pod), pod));

  const probe = buildPod(session, order);
  if (typeof probe === 'string' || sharedDisks(session.cluster, probe).length > 0) return true;
  const cycle = cycleWithoutSpread(session, probe);
  const displaced = countOf(pods, (pod) => !takesThePlaceOf(cycle, pod));
  if (displaced > 0 && shape.antiAffinity.some(({ topologyKey }) => topologyKey !== HOSTNAME)) return true;
  // A spread can send any of the new pods to any domain.
  const spreads = shape.spec.topologySpreadConstraints?.filter((it) => it.whenUnsatisfiable === 'DoNotSchedule') ?? [];
  const isEven = spreads.every(
    (it) => it.minDomains === undefined && hasSpareNodes(cycle, pods.length, it.topologyKey),
  );
  return !isEven || !hasSpareNodes(cycle, displaced + (stopsOldPodsFirst(object) ? 0 : 1));
}

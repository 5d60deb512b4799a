import { groupBy } from '../../base/collections.js';
import type { ScaleUpCandidate } from '../../contract/scale-up.js';
import { scaleDownRequest } from '../../contract/scale-down.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId } from '../../model/pod.js';
import { CAPACITY_TYPE_LABEL, catalogueOf, totalOf, ZONE_LABEL } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { scalingReport } from '../added-nodes.js';
import { lossesWithout } from '../scale-down/outages.js';
import { type Additions, NO_PLAN, type Plan } from './plan.js';

/** Where Karpenter ends up if it is left alone: a plan to beat, and types that are worth offering. */
export interface Rival {
  readonly removed: ReadonlySet<ClusterNode>;
  readonly added: readonly { readonly spec: ScaleUpCandidate; readonly count: number }[];
  /** Whether it ends with no more Pending pods than it began with. */
  readonly placesAll: boolean;
  readonly durationSeconds: number;
  /** Null where a price is unknown. */
  readonly hourlySavings: number | null;
}

/** Karpenter's own course as the plan, for where it packs better, in many rounds, than any drain that was tried. */
export function leftToKarpenter(cluster: Cluster, { removed: going, durationSeconds }: Rival, added: Additions): Plan {
  const removed = [...going];
  const emptied = removed.flatMap(({ pods }) =>
    pods.filter((pod) => pod.active && pod.shape.hasEmptyDir && !pod.belongsToNode),
  );
  const lostEmptyDirs = emptied.sort(byPodId).map(({ id }) => id);
  return {
    ...NO_PLAN,
    ...added,
    ...lossesWithout(cluster, removed),
    lostEmptyDirs,
    removed,
    durationSeconds,
    isKarpenters: true,
  };
}

export function karpentersPlan(session: Session): Rival | null {
  const { cluster, autoscaler } = session;
  if (autoscaler?.kind !== 'KARPENTER') return null;
  const before = new Set(cluster.nodes.all);
  const names = new Set(cluster.nodes.all.map(({ name }) => name));
  const costOf = (nodes: readonly ClusterNode[]): number | null =>
    totalOf(nodes.map(({ labels }) => catalogueOf(cluster).priceOf(labels)));
  return session.trial((trial) => {
    const waiting = cluster.pending.size;
    const fates = autoscaler.scaleDown(trial, scaleDownRequest.parse({}).patienceSeconds);
    const specs = scalingReport(cluster)
      .nodesAdded.filter(({ name }) => !names.has(name))
      .map(({ pool, instanceType, zone, capacityType }) => ({
        pool,
        instanceType: instanceType ?? undefined,
        labels: { ...(zone && { [ZONE_LABEL]: zone }), ...(capacityType && { [CAPACITY_TYPE_LABEL]: capacityType }) },
      }));
    const removed = [...before].filter((node) => !node.present);
    const [freed, spent] = [costOf(removed), costOf(cluster.nodes.all.filter((node) => !before.has(node)))];
    return {
      removed: new Set(removed),
      added: [...groupBy(specs, (spec) => JSON.stringify(spec)).values()].flatMap((alike) =>
        alike.slice(0, 1).map((spec) => ({ spec, count: alike.length })),
      ),
      placesAll: cluster.pending.size <= waiting,
      durationSeconds: [...fates.values()].reduce((last, { goneAtSeconds = 0 }) => Math.max(last, goneAtSeconds), 0),
      hourlySavings: freed === null || spent === null ? null : Number((freed - spent).toFixed(6)),
    };
  });
}

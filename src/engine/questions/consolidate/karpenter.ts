import { groupBy } from '../../base/collections.js';
import type { ScaleUpCandidate } from '../../contract/scale-up.js';
import { scaleDownRequest } from '../../contract/scale-down.js';
import type { ClusterNode } from '../../model/node.js';
import { CAPACITY_TYPE_LABEL, catalogueOf, totalOf, ZONE_LABEL } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { scalingReport } from '../added-nodes.js';

/** Where Karpenter ends up if it is left alone: a plan to beat, and types that are worth offering. */
export interface Rival {
  readonly removed: ReadonlySet<ClusterNode>;
  readonly added: readonly { readonly spec: ScaleUpCandidate; readonly count: number }[];
  readonly hourlyCost: number | null;
}

export function karpentersPlan(session: Session): Rival | null {
  const { cluster, autoscaler } = session;
  if (autoscaler?.kind !== 'KARPENTER') return null;
  const before = cluster.nodes.all;
  return session.trial((trial) => {
    autoscaler.scaleDown(trial, scaleDownRequest.parse({}).patienceSeconds);
    const specs = scalingReport(cluster)
      .nodesAdded.filter(({ name }) => !before.some((node) => node.name === name))
      .map(({ pool, instanceType, zone, capacityType }) => ({
        pool,
        instanceType: instanceType ?? undefined,
        labels: { ...(zone && { [ZONE_LABEL]: zone }), ...(capacityType && { [CAPACITY_TYPE_LABEL]: capacityType }) },
      }));
    return {
      removed: new Set(before.filter((node) => !node.present)),
      added: [...groupBy(specs, (spec) => JSON.stringify(spec)).values()].flatMap((alike) =>
        alike.slice(0, 1).map((spec) => ({ spec, count: alike.length })),
      ),
      hourlyCost: totalOf(cluster.nodes.all.map(({ labels }) => catalogueOf(cluster).priceOf(labels))),
    };
  });
}

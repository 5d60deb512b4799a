import { getOrCreate } from '../base/collections.js';
import { labelOf, TOPOLOGY_LABELS } from '../kubernetes/labels.js';
import { selectsBy } from '../kubernetes/selectors.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import type { ClusterNode } from '../model/node.js';
import type { PodShape } from '../model/pod-shape.js';

const budgetsSelectByTopology = derived(
  ({ objects }: Cluster) =>
    objects.listEverywhere('PodDisruptionBudget').some(({ spec }) => selectsBy(spec?.selector, TOPOLOGY_LABELS)),
  ({ objects }) => objects.versionOf('PodDisruptionBudget'),
);

/**
 * Binding gives a pod its node's zone and region as labels. That takes a shape for each zone, so it is done only in a
 * cluster where some selector would notice. Mirrors plugin/pkg/admission/podtopologylabels/admission.go.
 */
export class TopologyLabels {
  private readonly shapes = new Map<PodShape, Map<string, PodShape>>();

  constructor(private readonly cluster: Cluster) {}

  get matter(): boolean {
    const { cluster } = this;
    return cluster.rules.copiesTopologyLabels && (cluster.shapes.selectByTopology || budgetsSelectByTopology(cluster));
  }

  shapeOn(shape: PodShape, node: ClusterNode): PodShape {
    const copied = TOPOLOGY_LABELS.flatMap((key) => {
      const value = labelOf(node.labels, key);
      return value === undefined || value === labelOf(shape.labels, key) ? [] : [[key, value] as const];
    });
    if (copied.length === 0) return shape;
    const known = getOrCreate(this.shapes, shape, () => new Map<string, PodShape>());
    return getOrCreate(known, copied.join(), () => {
      const metadata = { ...shape.template.metadata, labels: { ...shape.labels, ...Object.fromEntries(copied) } };
      return this.cluster.addShape(shape.namespace, { ...shape.template, metadata });
    });
  }
}

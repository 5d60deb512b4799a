import { groupBy } from '../base/collections.js';
import { milli } from '../base/quantity.js';
import type { NodeObject, ResourceList } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { formatUnits, toUnits } from '../model/requests.js';
import { instanceTypeOf, providerSizes } from '../providers/index.js';
import { andOthers, defineCheck } from './check.js';

/** As shares of the model's figure. Memory is loosest, since what the kernel takes differs by image and type. */
const TOLERANCES = { cpu: 0.02, memory: 0.08, pods: 0 };
const CAUSE =
  "Its kubelet has settings of its own, or the network mode is not the one detected. A type that the cluster lacks may be as far off: give its allocatable in the settings' instanceTypes.";

function gapsOf({ status }: NodeObject, modelled: ResourceList): string[] {
  return Object.entries(TOLERANCES).flatMap(([name, tolerance]) => {
    const [real = 0, model = 0] = [status?.allocatable, modelled].map((list) => toUnits(name, milli(list?.[name])));
    if (Math.abs(real - model) <= model * tolerance) return [];
    return `${formatUnits(name, real)} of ${name}, where the model has ${formatUnits(name, model)}`;
  });
}

/** Each node offers what its provider's rules say. New nodes rest on those rules only where they have no twin. */
export const nodeSizes = defineCheck<Cluster>({
  code: 'NODE_ALLOCATABLE',
  all: (cluster) => [cluster],
  touched(cluster, { addedTypes }) {
    const hasTwin = (type: string): boolean => cluster.snapshotNodes.some((node) => instanceTypeOf(node) === type);
    return [...addedTypes].some((type) => type !== null && !hasTwin(type)) ? [cluster] : [];
  },
  compare(cluster) {
    const compared = providerSizes(cluster.snapshotNodes, cluster).map(({ node, allocatable }) => ({
      name: node.metadata.name,
      type: instanceTypeOf(node) ?? '',
      gaps: gapsOf(node, allocatable),
    }));
    const misfits = compared.filter(({ gaps }) => gaps.length > 0);
    const differences = [...groupBy(misfits, ({ type }) => type).values()].flatMap((group) =>
      group.slice(0, 1).map(({ name, type, gaps }) => ({
        subject: `Node ${name}`,
        message: `${name} (${type}) offers ${gaps.join('; ')}. ${CAUSE}${andOthers(group.length, 'its type')}`,
        count: group.length,
      })),
    );
    return { checked: compared.length, differences };
  },
});

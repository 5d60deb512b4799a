import { firstBy, groupBy } from '../base/collections.js';
import type { NodeObject } from '../kubernetes/index.js';
import { sizeOfNode, typicalNode } from './blueprint.js';
import { ARCH_LABEL, capacityOf, OS_LABEL } from './node-facts.js';
import { capacityTypeOf } from './registry.js';

/** What no number of another node makes up for. */
function classOf(node: NodeObject): string {
  const labels = node.metadata.labels ?? {};
  const resources = Object.keys(node.status?.allocatable ?? {}).filter((name) => capacityOf(node, name) > 0);
  return [capacityTypeOf(labels), labels[ARCH_LABEL], labels[OS_LABEL], ...resources.sort()].join();
}

/** Beside a pool's commonest node: the largest of each capacity type, platform and set of resources that it holds. */
export function otherKindsIn(nodes: readonly NodeObject[]): NodeObject[] {
  const typical = typicalNode(nodes);
  if (typical === undefined) return [];
  return [...groupBy(nodes, classOf)].flatMap(([itsClass, members]) => {
    const by = (resource: string, a: NodeObject, b: NodeObject): number =>
      capacityOf(b, resource) - capacityOf(a, resource);
    const size = sizeOfNode(firstBy(members, (a, b) => by('cpu', a, b) || by('memory', a, b)) ?? typical);
    if (itsClass === classOf(typical) && size === sizeOfNode(typical)) return [];
    return typicalNode(members.filter((node) => sizeOfNode(node) === size)) ?? [];
  });
}

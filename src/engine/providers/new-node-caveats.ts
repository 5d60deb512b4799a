import type { AddNodes } from '../contract/changes.js';
import type { Warning } from '../contract/common.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { NodeObject } from '../kubernetes/index.js';
import { resolveType } from './blueprint.js';
import { detectProvider } from './detect.js';
import { GIB } from './type-table.js';

/** What is in doubt about nodes that `nodeModels` has accepted. */
export function caveatsOfNewNodes(spec: AddNodes, nodes: readonly NodeObject[], settings: ClusterSettings): Warning[] {
  return [typeCaveat(spec, nodes, settings), rangeCaveat(spec, nodes, settings)].flatMap((warning) => warning ?? []);
}

function typeCaveat(spec: AddNodes, nodes: readonly NodeObject[], settings: ClusterSettings): Warning | null {
  const subject =
    spec.instanceType ?? settings.nodePools?.find(({ name }) => name === spec.pool)?.template?.instanceType;
  if (subject === undefined) return null;
  const { type, rules } = resolveType(subject, nodes, settings, '');
  if (type.origin === 'NAME') {
    const message = `No table has ${subject}. Going by its name, it is taken to have ${type.vcpu} vCPU, ${type.memory / GIB} GiB and no GPU. Check the spelling, or add it to instanceTypes in the cluster's settings.`;
    return { code: 'INSTANCE_TYPE_GUESSED', severity: 'WARNING', subject, message };
  }
  const message =
    rules === null
      ? `No provider is known, so nothing of ${subject} is taken to be reserved for the system.`
      : `The memory of a new ${subject} is an estimate from its nominal size, and can be a few percent off.`;
  return { code: 'NODE_SIZE_ESTIMATED', severity: rules === null ? 'WARNING' : 'INFO', subject, message };
}

function rangeCaveat({ count }: AddNodes, nodes: readonly NodeObject[], settings: ClusterSettings): Warning | null {
  const room = nodesLeftInRanges(nodes, settings);
  if (count <= room) return null;
  const message = `The container CIDR has room for ${room} more node(s), and ${count} are added. Add a range first.`;
  return { code: 'CONTAINER_CIDR_EXHAUSTED', severity: 'ERROR', subject: null, message };
}

/** How many more nodes the container ranges allow; Infinity where they are not known. */
export function nodesLeftInRanges(nodes: readonly NodeObject[], settings: ClusterSettings): number {
  if (settings.network?.containerCidrs === undefined) return Infinity;
  return detectProvider(nodes, settings)?.rules.additionalNodes()?.value ?? Infinity;
}

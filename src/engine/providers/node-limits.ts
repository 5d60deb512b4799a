import { countOf, firstBy } from '../base/collections.js';
import type { Warning } from '../contract/common.js';
import type { NodeObject } from '../kubernetes/index.js';
import { detectProvider } from './detect.js';
import { capacityOf } from './node-facts.js';
import { poolOf } from './pools.js';
import type { ProviderContext } from './provider.js';
import { isServerless } from './registry.js';

/** What keeps a cluster from growing. */
export interface NodeLimit extends Pick<Warning, 'code' | 'subject'> {
  /** How many more nodes it allows. */
  readonly room: number;
  /** Completes "because of …". */
  readonly bound: string;
  readonly remedy: string;
}

/** The tighter of the pool's maximum and the address ranges, for new nodes like `model`; null if neither is known. */
export function limitOnNodesLike(
  model: NodeObject,
  present: readonly NodeObject[],
  context: ProviderContext,
): NodeLimit | null {
  const limits = [poolLimit(model, present, context), rangeLimit(model, present, context)].flatMap((it) => it ?? []);
  return firstBy(limits, (a, b) => a.room - b.room) ?? null;
}

function poolLimit(model: NodeObject, present: readonly NodeObject[], { settings }: ProviderContext): NodeLimit | null {
  const pool = poolOf(model, settings);
  const maxNodes = settings.nodePools?.find(({ name }) => name === pool)?.maxNodes;
  if (maxNodes === undefined) return null;
  const members = countOf(present, (node) => !isServerless(node) && poolOf(node, settings) === pool);
  return {
    code: 'POOL_LIMIT_REACHED',
    subject: pool,
    room: Math.max(0, maxNodes - members),
    bound: `the pool's maxNodes of ${maxNodes}`,
    remedy: 'Raise that limit first',
  };
}

function rangeLimit(model: NodeObject, present: readonly NodeObject[], context: ProviderContext): NodeLimit | null {
  const { containerCidrs, nodeCidrs } = context.settings.network ?? {};
  if ((containerCidrs ?? nodeCidrs) === undefined) return null;
  const left = detectProvider(present, context)?.rules.additionalNodes(capacityOf(model, 'pods'));
  if (!left) return null;
  return {
    code: 'CONTAINER_CIDR_EXHAUSTED',
    subject: null,
    room: left.value,
    bound: nodeCidrs === undefined ? 'the size of the container CIDR' : 'the size of the address ranges',
    remedy: 'Add a range first',
  };
}

import type { NodeObject, ResourceList } from '../kubernetes/index.js';
import { blueprintOfNode } from './blueprint.js';
import { detectProvider } from './detect.js';
import { instanceTypeOf } from './node-facts.js';
import type { ProviderContext } from './provider.js';
import { isServerless } from './registry.js';
import { TypeModels } from './type-model.js';

/** What the provider's rules alone would give each of its nodes, where its table has the node's type. */
export function providerSizes(
  nodes: readonly NodeObject[],
  context: ProviderContext,
): { node: NodeObject; allocatable: ResourceList }[] {
  const detected = detectProvider(nodes, context);
  if (detected === null) return [];
  const { provider, types, rules } = detected;
  const withoutTwins = new TypeModels(types, rules, [], context);
  return nodes.flatMap((node) => {
    const type = types.find(instanceTypeOf(node) ?? '');
    if (type === null || !types.published(type.name) || !provider.owns(node) || isServerless(node)) return [];
    const size = withoutTwins.sizeOf(type, blueprintOfNode(node));
    return 'unknown' in size ? [] : { node, allocatable: size.allocatable };
  });
}

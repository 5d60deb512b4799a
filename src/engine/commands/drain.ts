import type { DrainRequest } from '../contract/drain.js';
import { kubectlDrain, onOneLine, refusalOf } from './kubectl.js';

/** The command that a drain of these nodes stands for. */
export function drainCommand(nodes: readonly string[], request: DrainRequest): string {
  const { selector = '' } = request;
  // An empty selector chooses every node, but kubectl takes it for none given.
  if (selector.trim() !== '') return kubectlDrain(['-l', onOneLine(selector)], request);
  return refusalOf(nodes) ?? kubectlDrain(nodes, request);
}

import type { PodSpec } from '../kubernetes/index.js';
import { requiredNodeAffinity } from '../kubernetes/selectors.js';

/** The node that a DaemonSet has written into its pod's affinity. */
export function pinnedNodeOf(spec: PodSpec): string | undefined {
  return requiredNodeAffinity(spec)?.nodeSelectorTerms?.[0]?.matchFields?.[0]?.values?.[0];
}

/** A DaemonSet replaces the required node affinity by a node's name, which the engine keeps on the pod, not the shape. */
export function withoutRequiredNodeAffinity(spec: PodSpec): PodSpec {
  const { affinity } = spec;
  if (requiredNodeAffinity(spec) === undefined) return spec;
  const nodeAffinity = { ...affinity?.nodeAffinity, requiredDuringSchedulingIgnoredDuringExecution: undefined };
  return { ...spec, affinity: { ...affinity, nodeAffinity } };
}

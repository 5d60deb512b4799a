import { getOrCreate } from '../base/collections.js';
import type { Labels } from '../kubernetes/index.js';
import type { Cluster } from './cluster.js';
import { derived } from './derived.js';
import type { ClusterNode } from './node.js';
import { commonestPlatform } from './platforms.js';

export interface KubeletEvidence {
  /** The labels of one of the nodes that have the commonest system and architecture. */
  readonly usualPlatform: readonly Labels[];
  /** For each sysctl, the nodes on which a pod runs with it. */
  readonly sysctlHosts: ReadonlyMap<string, readonly ClusterNode[]>;
}

/** What the snapshot shows of its kubelets. Loading reads it first, so that no question's nodes or pods count. */
export const kubeletEvidence = derived(({ nodes }: Cluster): KubeletEvidence => {
  const sysctlHosts = new Map<string, ClusterNode[]>();
  for (const node of nodes.all) {
    for (const { shape, phase } of node.pods) {
      const sysctls = shape.spec.securityContext?.sysctls;
      if (sysctls === undefined || phase !== 'Running') continue;
      for (const { name = '' } of sysctls) getOrCreate(sysctlHosts, name, (): ClusterNode[] => []).push(node);
    }
  }
  return { usualPlatform: commonestPlatform(nodes.all), sysctlHosts };
});

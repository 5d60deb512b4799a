import { labelOf } from '../kubernetes/labels.js';
import type { ClusterNode } from './node.js';

export const NO_DOMAIN = -1;

/** The inverted index of one node label: each value is a domain, numbered from zero. */
export class Topology {
  /** Whether no two nodes share a domain, as with hostnames. A domain's number is then its node's index. */
  readonly unique: boolean;
  private readonly domains: Int32Array;
  private readonly byValue = new Map<string, { domain: number; nodes: ClusterNode[] }>();

  /** With `perNode`, every node that has the label is a domain of its own, whatever the value. */
  constructor(
    readonly key: string,
    nodes: readonly ClusterNode[],
    perNode: boolean,
  ) {
    this.domains = new Int32Array(nodes.length).fill(NO_DOMAIN);
    let shared = false;
    for (const node of nodes) {
      const value = labelOf(node.labels, key);
      if (value === undefined) continue;
      const entry = this.byValue.get(value) ?? { domain: this.byValue.size, nodes: [] };
      this.byValue.set(value, entry);
      shared ||= entry.nodes.push(node) > 1;
      this.domains[node.index] = entry.domain;
    }
    this.unique = perNode || !shared;
    if (this.unique) for (const node of nodes) if (this.covers(node)) this.domains[node.index] = node.index;
  }

  domainOf(node: ClusterNode): number {
    return this.domains[node.index] ?? NO_DOMAIN;
  }

  covers(node: ClusterNode): boolean {
    return this.domainOf(node) !== NO_DOMAIN;
  }

  /** Removed nodes included. */
  nodesWith(value: string): readonly ClusterNode[] {
    return this.byValue.get(value)?.nodes ?? [];
  }
}

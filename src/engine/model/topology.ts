import { labelOf } from '../kubernetes/labels.js';
import type { ClusterNode } from './node.js';

export const NO_DOMAIN = -1;

/** The inverted index of one node label. Each value is a domain, whose number is the index of its first node. */
export class Topology {
  private readonly nodes: ClusterNode[] = [];
  private readonly domains: number[] = [];
  private readonly values: (string | undefined)[] = [];
  private readonly byValue = new Map<string, ClusterNode[]>();
  private covered = 0;

  /** With `perNode`, every node that has the label is a domain of its own, whatever the value. */
  constructor(
    readonly key: string,
    private readonly perNode: boolean,
  ) {}

  /** Whether no two nodes share a domain, as with hostnames. */
  get unique(): boolean {
    return this.perNode || this.covered === this.byValue.size;
  }

  domainOf(node: ClusterNode): number {
    return this.domains[node.index] ?? NO_DOMAIN;
  }

  covers(node: ClusterNode): boolean {
    return this.domainOf(node) !== NO_DOMAIN;
  }

  /** Removed nodes included. */
  nodesWith(value: string): readonly ClusterNode[] {
    return this.byValue.get(value) ?? [];
  }

  /** Catches up with the table, which grows and shrinks only at its end: from [a, b, c] to [a, b, d, e] is three steps. */
  follow(indexed: readonly ClusterNode[]): this {
    const { nodes } = this;
    while (nodes.length > 0 && nodes[nodes.length - 1] !== indexed[nodes.length - 1]) this.pop();
    if (nodes.length < indexed.length) for (const node of indexed.slice(nodes.length)) this.push(node);
    return this;
  }

  private push(node: ClusterNode): void {
    const value = labelOf(node.labels, this.key);
    this.nodes.push(node);
    this.values.push(value);
    if (value === undefined) {
      this.domains.push(NO_DOMAIN);
      return;
    }
    const members = this.byValue.get(value);
    this.domains.push(this.perNode ? node.index : (members?.[0] ?? node).index);
    if (members) members.push(node);
    else this.byValue.set(value, [node]);
    this.covered++;
  }

  private pop(): void {
    this.nodes.pop();
    this.domains.pop();
    const value = this.values.pop();
    if (value === undefined) return;
    const members = this.byValue.get(value);
    members?.pop();
    if (members?.length === 0) this.byValue.delete(value);
    this.covered--;
  }
}

import type { ResourceList } from '../kubernetes/index.js';
import { getOrCreate } from '../base/collections.js';
import type { ClusterNode } from './node.js';
import type { PodShape } from './pod-shape.js';
import type { Pod } from './pod.js';
import { milli } from '../base/quantity.js';
import { toUnits } from './requests.js';

/** One number for each node. */
export class NodeColumn {
  private values = new Float64Array(0);

  at(node: ClusterNode): number {
    return node.index < this.values.length ? (this.values[node.index] ?? 0) : 0;
  }

  set(node: ClusterNode, value: number): void {
    if (node.index >= this.values.length) {
      const grown = new Float64Array(2 * node.index + 16);
      grown.set(this.values);
      this.values = grown;
    }
    this.values[node.index] = value;
  }
}

/** One resource on every node, in the scheduler's units. */
export class Resource {
  readonly allocatable = new NodeColumn();
  readonly requested = new NodeColumn();

  free(node: ClusterNode): number {
    return this.allocatable.at(node) - this.requested.at(node);
  }
}

export class ResourceTable {
  private readonly resources = new Map<string, Resource>();
  private readonly unknown = new Resource();
  /** Only `allocatable` is kept; the node's list of pods is the usage. */
  readonly slots = this.ensure('pods');
  /** Requests with the stand-ins that NodeResourcesFit's score uses for missing ones. */
  readonly scoringCpu = new NodeColumn();
  readonly scoringMemory = new NodeColumn();
  /** The claims and inline disks of the node's pods. One that is shared counts for each. */
  readonly disks = new NodeColumn();

  /** Rises when a resource is first seen, after which `get` answers otherwise for its name. */
  get version(): number {
    return this.resources.size;
  }

  get all(): ReadonlyMap<string, Resource> {
    return this.resources;
  }

  /** A resource that no node has and no pod holds reads as zero everywhere. */
  get(name: string): Resource {
    return this.resources.get(name) ?? this.unknown;
  }

  setAllocatable(node: ClusterNode, allocatable: ResourceList): void {
    for (const resource of this.resources.values()) resource.allocatable.set(node, 0);
    for (const name in allocatable) this.ensure(name).allocatable.set(node, toUnits(name, milli(allocatable[name])));
  }

  /** Adds or takes away one pod's requests, after the node's list of pods has changed. */
  account(node: ClusterNode, { shape, claims }: Pod, sign: 1 | -1): void {
    const disks = claims.length + shape.inlineDisks.length;
    if (disks > 0) shift(this.disks, node, sign * disks);
    let exact = shift(this.scoringCpu, node, sign * shape.scoringCpu);
    exact = shift(this.scoringMemory, node, sign * shape.scoringMemory) && exact;
    for (const { name, amount } of shape.demands)
      exact = shift(this.ensure(name).requested, node, sign * amount) && exact;
    if (!exact) this.recount(node);
  }

  /** Past 2^53, taking an amount away does not undo adding it. */
  private recount(node: ClusterNode): void {
    const sum = (amountOf: (shape: PodShape) => number): number =>
      node.pods.reduce((total, { shape }) => total + amountOf(shape), 0);
    this.scoringCpu.set(
      node,
      sum((shape) => shape.scoringCpu),
    );
    this.scoringMemory.set(
      node,
      sum((shape) => shape.scoringMemory),
    );
    for (const [name, { requested }] of this.resources)
      requested.set(
        node,
        sum((shape) => shape.request(name)),
      );
  }

  private ensure(name: string): Resource {
    return this.resources.get(name) ?? getOrCreate(this.resources, name, () => new Resource());
  }
}

function shift(column: NodeColumn, node: ClusterNode, amount: number): boolean {
  const before = column.at(node);
  column.set(node, before + amount);
  return Math.max(before, before + amount) <= Number.MAX_SAFE_INTEGER;
}

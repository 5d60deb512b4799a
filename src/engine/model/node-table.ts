import { InputError } from '../base/input-error.js';
import type { Labels, NodeObject, Taint } from '../kubernetes/index.js';
import type { PodNetwork } from './pod-network.js';
import type { ChangeFeed } from './change-feed.js';
import { byName, getOrCreate, RecentMap } from '../base/collections.js';
import type { Journal } from './journal.js';
import { ClusterNode } from './node.js';
import { ResourceTable } from './resource-table.js';
import { matchesSelector, parseSelector } from '../kubernetes/selectors.js';
import { CORDON_TAINT } from '../kubernetes/taints.js';
import { Topology } from './topology.js';

/** Remembers values that follow from the nodes' names and labels, and forgets them when those change. */
export class LayoutCache<V> {
  private readonly byTable = new WeakMap<NodeTable, { version: number; values: RecentMap<string, V> }>();

  constructor(private readonly capacity: number) {}

  get(nodes: NodeTable, key: string, create: () => V): V {
    let entry = this.byTable.get(nodes);
    if (entry?.version !== nodes.layoutVersion) {
      entry = { version: nodes.layoutVersion, values: new RecentMap(this.capacity) };
      this.byTable.set(nodes, entry);
    }
    return getOrCreate(entry.values, key, create);
  }
}

const topologies = new LayoutCache<Topology>(128);
const nameOrders = new LayoutCache<readonly ClusterNode[]>(4);

/** The cluster's nodes. Versions only ever rise, so a cache that names one is never fooled by a revert. */
export class NodeTable {
  readonly resources = new ResourceTable();
  /** Rises when nodes are added or relabelled, or their soft taints change. */
  layoutVersion = 0;
  /** Rises when a node comes or goes. */
  presenceVersion = 0;
  /** Rises with any change to taints, a cordon included. */
  taintVersion = 0;
  private readonly nodes: ClusterNode[] = [];
  private readonly named = new Map<string, ClusterNode>();

  constructor(
    private readonly journal: Journal,
    private readonly feed: ChangeFeed,
    private readonly network: PodNetwork,
  ) {}

  /** By index, removed nodes included. */
  get indexed(): readonly ClusterNode[] {
    return this.nodes;
  }

  /** By name, removed nodes included. */
  get sorted(): readonly ClusterNode[] {
    return nameOrders.get(this, 'all', () => this.nodes.toSorted(byName));
  }

  /** The nodes that exist, by name. */
  get all(): readonly ClusterNode[] {
    return nameOrders.get(this, String(this.presenceVersion), () => this.sorted.filter((node) => node.present));
  }

  find(name: string): ClusterNode | undefined {
    const node = this.named.get(name);
    return node?.present ? node : undefined;
  }

  /** `path` names the request field, for the error. */
  require(name: string, path: string): ClusterNode {
    const node = this.find(name);
    if (node === undefined) throw InputError.at('NODE_NOT_FOUND', path, `The snapshot has no node "${name}"`);
    return node;
  }

  /** The nodes that a selector in kubectl's syntax matches. None is an error: it is nearly always a typing mistake. */
  select(selectorText: string, path: string): ClusterNode[] {
    const selector = parseSelector(selectorText, path);
    const selected = this.all.filter((node) => matchesSelector(selector, node.labels));
    if (selected.length === 0) throw InputError.at('NODE_NOT_FOUND', path, `No node matches "${selectorText}"`);
    return selected;
  }

  topology(key: string, perNode = false): Topology {
    return topologies.get(this, perNode ? ` ${key}` : key, () => new Topology(key, this.nodes, perNode));
  }

  add(object: NodeObject): ClusterNode {
    const node = new ClusterNode(this.nodes.length, object, this.network.podIps(object));
    this.resources.setAllocatable(node, this.network.allocatable(object));
    this.journal.put(this.named, node.name, node);
    this.nodes.push(node);
    this.layoutVersion++;
    this.journal.onRevert(() => {
      this.nodes.pop();
      this.layoutVersion++;
    });
    return node;
  }

  /** The node must hold no pods when it goes. Unlike `add`, this leaves what is derived from the layout intact. */
  setPresent(node: ClusterNode, present: boolean): void {
    this.change(node, 'present', present, 'presenceVersion');
  }

  setLabels(node: ClusterNode, labels: Labels): void {
    this.change(node, 'labels', labels, 'layoutVersion');
  }

  setTaints(node: ClusterNode, taints: readonly Taint[]): void {
    const soft = [...node.taints, ...taints].some(
      (taint) => taint.effect === 'PreferNoSchedule' && node.taints.includes(taint) !== taints.includes(taint),
    );
    this.change(node, 'taints', taints, soft ? 'layoutVersion' : 'taintVersion');
  }

  /** Also does what the node controller does next, which is to add or remove the taint. */
  setCordoned(node: ClusterNode, cordoned: boolean): void {
    const others = node.taints.filter(({ key }) => key !== CORDON_TAINT.key);
    this.change(node, 'cordoned', cordoned, 'taintVersion');
    this.setTaints(node, cordoned ? [...others, CORDON_TAINT] : others);
  }

  setMaxPods(node: ClusterNode, maxPods: number): void {
    const { allocatable } = this.resources.slots;
    const write = (slots: number): void => {
      allocatable.set(node, slots);
      this.feed.publish(node);
    };
    const before = allocatable.at(node);
    write(maxPods);
    this.journal.onRevert(() => write(before));
  }

  private change<K extends 'present' | 'labels' | 'taints' | 'cordoned'>(
    node: ClusterNode,
    field: K,
    value: ClusterNode[K],
    version: 'layoutVersion' | 'presenceVersion' | 'taintVersion',
  ): void {
    const write = (next: ClusterNode[K]): void => {
      node[field] = next;
      this[version]++;
      this.feed.publish(node);
    };
    const before = node[field];
    write(value);
    this.journal.onRevert(() => write(before));
  }
}

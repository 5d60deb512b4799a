import { LRUCache } from 'lru-cache';
import { InputError } from '../base/input-error.js';
import type { Labels, NodeObject, Taint } from '../kubernetes/index.js';
import type { PodNetwork } from './pod-network.js';
import type { ChangeFeed } from './change-feed.js';
import { byName, getOrCreate } from '../base/collections.js';
import type { Journal } from './journal.js';
import { ClusterNode } from './node.js';
import { ResourceTable } from './resource-table.js';
import { matchesSelector, parseSelector } from '../kubernetes/selectors.js';
import { CORDON_TAINT } from '../kubernetes/taints.js';
import { Topology } from './topology.js';

const KEPT_TOPOLOGIES = 128;

export interface Image {
  readonly bytes: number;
  /** Removed nodes included. */
  readonly nodes: Set<ClusterNode>;
}

type Version = 'labelVersion' | 'layoutVersion' | 'presenceVersion' | 'taintVersion';

/** The cluster's nodes. What follows from each version is in docs/invalidation.md. */
export class NodeTable {
  readonly resources = new ResourceTable();
  /** Rises when a node's labels or soft taints change. */
  labelVersion = 0;
  /** Rises with `labelVersion`, and when `indexed` grows or shrinks. */
  layoutVersion = 0;
  /** Rises with `layoutVersion`, and when a node comes or goes. */
  presenceVersion = 0;
  /** Rises with any change to taints, a cordon included. */
  taintVersion = 0;
  /** Rises when `indexed` gains or loses a node that has images. */
  imageVersion = 0;
  private readonly topologies = new LRUCache<string, Topology>({ max: KEPT_TOPOLOGIES });
  private inOrder: readonly ClusterNode[] | null = null;
  private present: readonly ClusterNode[] | null = null;
  private imageIndex: ReadonlyMap<string, Image> | null = null;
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
    return (this.inOrder ??= this.nodes.toSorted(byName));
  }

  /** The nodes that exist, by name. */
  get all(): readonly ClusterNode[] {
    return (this.present ??= this.sorted.filter((node) => node.present));
  }

  /** The container images that the nodes hold, by each of their names. */
  get images(): ReadonlyMap<string, Image> {
    return (this.imageIndex ??= indexImages(this.nodes));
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

  /** Good until `layoutVersion` moves. */
  topology(key: string, perNode = false): Topology {
    return getOrCreate(this.topologies, perNode ? ` ${key}` : key, () => new Topology(key, perNode)).follow(this.nodes);
  }

  add(object: NodeObject): ClusterNode {
    const node = new ClusterNode(this.nodes.length, object, this.network.podIps(object));
    this.resources.setAllocatable(node, this.network.allocatable(object));
    this.journal.put(this.named, node.name, node);
    this.nodes.push(node);
    this.resized(node);
    this.journal.onRevert(() => {
      this.nodes.pop();
      this.resized(node);
    });
    return node;
  }

  /** The node must hold no pods when it goes. */
  setPresent(node: ClusterNode, present: boolean): void {
    this.change(node, 'present', present, 'presenceVersion');
  }

  setLabels(node: ClusterNode, labels: Labels): void {
    this.change(node, 'labels', labels, 'labelVersion');
  }

  setTaints(node: ClusterNode, taints: readonly Taint[]): void {
    const soft = [...node.taints, ...taints].some(
      (taint) => taint.effect === 'PreferNoSchedule' && node.taints.includes(taint) !== taints.includes(taint),
    );
    this.change(node, 'taints', taints, soft ? 'labelVersion' : 'taintVersion');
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

  /** Has the nodes judged again, now and on revert, after a change to something else that their verdicts depend on. */
  touch(nodes: readonly ClusterNode[]): void {
    const publish = (): void => {
      for (const node of nodes) this.feed.publish(node);
    };
    publish();
    this.journal.onRevert(publish);
  }

  private resized(node: ClusterNode): void {
    this.raise('layoutVersion');
    if (node.object.status?.images?.length) {
      this.imageVersion++;
      this.imageIndex = null;
    }
    this.inOrder = null;
    this.feed.publish(node);
  }

  private raise(version: Version): void {
    this[version]++;
    if (version === 'labelVersion') {
      this.topologies.clear();
      this.raise('layoutVersion');
    }
    if (version === 'layoutVersion') this.raise('presenceVersion');
    if (version === 'presenceVersion') this.present = null;
  }

  private change<K extends 'present' | 'labels' | 'taints' | 'cordoned'>(
    node: ClusterNode,
    field: K,
    value: ClusterNode[K],
    version: Version,
  ): void {
    const write = (next: ClusterNode[K]): void => {
      node[field] = next;
      this.raise(version);
      this.feed.publish(node);
    };
    const before = node[field];
    write(value);
    this.journal.onRevert(() => write(before));
  }
}

function indexImages(nodes: readonly ClusterNode[]): Map<string, Image> {
  const images = new Map<string, Image>();
  for (const node of nodes) {
    for (const { names = [], sizeBytes = 0 } of node.object.status?.images ?? []) {
      for (const name of names)
        getOrCreate(images, name, () => ({ bytes: sizeBytes, nodes: new Set() })).nodes.add(node);
    }
  }
  return images;
}

import type { Warning } from '../contract/common.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { SnapshotFacts, TypeTables } from '../inputs.js';
import type { Kind, NodeObject, PodTemplate, ResourceQuota } from '../kubernetes/index.js';
import type { PodNetwork } from './pod-network.js';
import { ChangeFeed } from './change-feed.js';
import { ClaimUsers } from './claim-users.js';
import type { DerivedValues } from './derived.js';
import { DeviceLedger } from './device-claim.js';
import { type Fork, Journal } from './journal.js';
import { NodeTable } from './node-table.js';
import type { ClusterNode } from './node.js';
import { ObjectStore } from './object-store.js';
import { PendingPods } from './pending-pods.js';
import { PodShape } from './pod-shape.js';
import type { Pod } from './pod.js';
import type { Amounts } from './requests.js';
import { ShapeIndex } from './shape-index.js';
import type { VersionRules } from './version-rules.js';
import { type ModelledVersion, modelledVersion } from './versions.js';
import { WorkloadTable } from './workload-table.js';

/** Rough sizes on the heap, for a cache that is bounded in bytes. */
const BYTES = { base: 200_000, pod: 620, shape: 2500, node: 6000 };

/** A snapshot in memory. Questions change it inside `fork`, which puts everything back. */
export class Cluster {
  readonly journal = new Journal();
  readonly feed = new ChangeFeed();
  readonly derived: DerivedValues = new Map();
  readonly shapes = new ShapeIndex(this.journal);
  readonly workloads = new WorkloadTable(this.journal);
  readonly devices = new DeviceLedger();
  readonly objects: ObjectStore;
  readonly nodes: NodeTable;
  /** The release whose rules hold. */
  readonly version: ModelledVersion;
  /** The one that the cluster runs. It is another only if `askedVersion` is set. */
  readonly ownVersion: ModelledVersion;
  /** When the snapshot was taken, in milliseconds since the epoch. */
  readonly takenAt: number;
  readonly pending = new PendingPods(this.journal);
  readonly terminating = new Set<Pod>();
  /** The snapshot's pods that were bound a short while ago, and show no sign of trouble in starting. */
  starting: readonly Pod[] = [];
  /** The snapshot's mirror pods, even once their nodes are gone: new nodes are modelled on them. */
  staticPods: readonly Pod[] = [];
  /** Likewise, Longhorn's instance managers. */
  instanceManagers: readonly Pod[] = [];
  /** What each quota that a question has touched has in use. */
  readonly quotaUsage = new Map<ResourceQuota, Amounts>();
  /** Kinds that the snapshot does not list, although its objects show that the cluster has some. */
  readonly leftOut = new Set<Kind>();
  /** What is wrong with the snapshot as a whole. */
  warnings: readonly Warning[] = [];
  podsCreated = 0;
  private readonly claimUsers = new ClaimUsers();

  constructor(
    readonly facts: SnapshotFacts,
    /** A change can replace the autoscaler's part, through the journal. */
    public settings: ClusterSettings,
    readonly network: PodNetwork,
    readonly tables: TypeTables,
    /** The nodes as they were uploaded, whatever a question has done since. */
    readonly snapshotNodes: readonly NodeObject[],
  ) {
    this.nodes = new NodeTable(this.journal, this.feed, network);
    this.objects = new ObjectStore(this.journal, this.nodes);
    this.ownVersion = modelledVersion(settings.kubernetesVersion ?? facts.kubernetesVersion, settings.featureGates);
    this.version = facts.askedVersion ? modelledVersion(facts.askedVersion, settings.featureGates) : this.ownVersion;
    this.takenAt = Date.parse(facts.takenAt);
  }

  get rules(): VersionRules {
    return this.version.rules;
  }

  get askedVersion(): string | null {
    return this.facts.askedVersion ?? null;
  }

  /**
   * For a scheduler to read, and never to write: the same nodes and pods under other rules, with caches of its own. What
   * the rules decided on loading, such as a pod's host ports, stays as it is.
   */
  seenUnder(version: ModelledVersion): Cluster {
    if (version === this.version) return this;
    return Object.create(this, { version: { value: version }, derived: { value: new Map() } }) as Cluster;
  }

  get estimatedBytes(): number {
    const { base, pod, shape, node } = BYTES;
    return base + pod * this.podsCreated + shape * this.shapes.count + node * this.nodes.indexed.length;
  }

  fork<T>(work: (fork: Fork) => T): T {
    return this.journal.fork(work);
  }

  lists(kind: Kind): boolean {
    return this.facts.kinds.includes(kind);
  }

  addShape(namespace: string, template: PodTemplate): PodShape {
    return this.shapes.add(new PodShape(namespace, template, this.network.takesPodIp(template), this.rules));
  }

  nextSerial(): number {
    this.journal.onRevert(() => this.podsCreated--);
    return ++this.podsCreated;
  }

  findPod(namespace: string, name: string): Pod | undefined {
    for (const shape of this.shapes.inNamespace(namespace)) {
      for (const pod of shape.pods) if (pod.name === name) return pod;
    }
    return undefined;
  }

  /** The pods on nodes that use a claim. */
  usersOf(namespace: string, claim: string): ReadonlySet<Pod> {
    return this.claimUsers.of(namespace, claim);
  }

  /** Adds a pod, on `node` if it has one already. */
  addPod(pod: Pod, node: ClusterNode | null = null): void {
    this.journal.add(pod.shape.pods, pod);
    this.journal.add(pod.controller.pods, pod);
    this.countActive(pod, 1);
    if (pod.terminating) this.journal.add(this.terminating, pod);
    if (node) this.bind(pod, node);
    else if (pod.active && !pod.bound) this.pending.add(pod);
  }

  /** For a pod that has no node yet. */
  reshape(pod: Pod, shape: PodShape): void {
    this.journal.delete(pod.shape.pods, pod);
    this.journal.set(pod, 'shape', shape);
    this.journal.add(shape.pods, pod);
  }

  bind(pod: Pod, node: ClusterNode): void {
    this.nominate(pod, null);
    this.pending.delete(pod);
    this.journal.set(pod, 'node', node);
    if (pod.finished) {
      this.journal.set(node, 'finishedPods', [...node.finishedPods, pod]);
      return;
    }
    const place = node.pods.length;
    this.occupy(node, pod, place);
    this.journal.onRevert(() => this.vacate(node, pod, place));
  }

  /**
   * Lets one pod stand for copies of itself on the node, for as long as `wantsMore` says, so that half a million of them
   * cost no objects. They take room and ports, and count in no tally. Returns how many there are.
   */
  fillWithCopies(pod: Pod, node: ClusterNode, wantsMore: (copies: number) => boolean): number {
    const { journal, nodes } = this;
    if (!wantsMore(0)) return 0;
    let copies = 0;
    nodes.touch([node]);
    journal.onRevert(() => {
      for (let i = 0; i < copies; i++) nodes.resources.account(node, pod, -1);
    });
    journal.set(node, 'pods', [...node.pods]);
    do {
      node.pods.push(pod);
      nodes.resources.account(node, pod, 1);
    } while (wantsMore(++copies));
    return copies;
  }

  nominate(pod: Pod, node: ClusterNode | null): void {
    const before = pod.nominatedNode;
    if (before === node) return;
    this.journal.set(pod, 'nominatedNode', node);
    if (before)
      this.setNominated(
        before,
        before.nominated.filter((other) => other !== pod),
      );
    if (node) this.setNominated(node, [...node.nominated, pod]);
  }

  setReady(pod: Pod, ready: boolean): void {
    const { controller, healthy } = pod;
    this.journal.set(pod, 'ready', ready);
    this.journal.set(controller, 'healthyPods', controller.healthyPods + Number(pod.healthy) - Number(healthy));
  }

  /** The pod keeps its room until it is removed, but stops counting for topology spread. */
  markTerminating(pod: Pod, deadline: number): void {
    const { node } = pod;
    if (node && pod.active) {
      this.feed.publish(node, pod, 0, -1);
      this.journal.onRevert(() => this.feed.publish(node, pod, 0, 1));
    }
    this.countActive(pod, -1);
    this.journal.set(pod, 'deadline', deadline);
    this.journal.add(this.terminating, pod);
  }

  /** The pod's object goes. It keeps its `node`, for reports. */
  removePod(pod: Pod): void {
    const { journal } = this;
    this.nominate(pod, null);
    this.countActive(pod, -1);
    journal.set(pod, 'gone', true);
    journal.delete(pod.shape.pods, pod);
    journal.delete(pod.controller.pods, pod);
    this.pending.delete(pod);
    journal.delete(this.terminating, pod);
    const { node } = pod;
    if (node === null) return;
    if (pod.finished) {
      journal.set(
        node,
        'finishedPods',
        node.finishedPods.filter((other) => other !== pod),
      );
      return;
    }
    const place = node.pods.indexOf(pod);
    this.vacate(node, pod, place);
    journal.onRevert(() => this.occupy(node, pod, place));
  }

  private countActive({ active, healthy, controller }: Pod, change: 1 | -1): void {
    if (healthy) this.journal.set(controller, 'healthyPods', controller.healthyPods + change);
    if (active) this.journal.set(controller, 'activePods', controller.activePods + change);
  }

  private setNominated(node: ClusterNode, pods: readonly Pod[]): void {
    this.journal.set(node, 'nominated', pods);
    this.nodes.touch([node]);
  }

  private occupy(node: ClusterNode, pod: Pod, place: number): void {
    if (place === node.pods.length) node.pods.push(pod);
    else node.pods.splice(place, 0, pod);
    this.nodes.resources.account(node, pod, 1);
    this.claimUsers.add(pod);
    this.feed.publish(node, pod, 1, pod.terminating ? 0 : 1);
  }

  private vacate(node: ClusterNode, pod: Pod, place: number): void {
    node.pods.splice(place, 1);
    this.nodes.resources.account(node, pod, -1);
    this.claimUsers.delete(pod);
    this.feed.publish(node, pod, -1, pod.terminating ? 0 : -1);
  }
}

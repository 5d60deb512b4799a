import { confineDaemonSet } from '../admission/namespace-annotations.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { SnapshotFacts, TypeTables } from '../inputs.js';
import type { KubeObject, NodeObject, PodObject } from '../kubernetes/index.js';
import { learnUnseenReplicas } from '../model/budgets.js';
import { Cluster } from '../model/cluster.js';
import { byName, compareText, getOrCreate } from '../base/collections.js';
import { labelOf, REVISION_HASH } from '../kubernetes/labels.js';
import { heldVolume } from '../model/held-volumes.js';
import { kubeletEvidence } from '../model/kubelet-evidence.js';
import type { ClusterNode } from '../model/node.js';
import type { StoredObject } from '../model/object-store.js';
import type { PodShape } from '../model/pod-shape.js';
import { Pod } from '../model/pod.js';
import { claimNamesOf, claimsOf } from '../model/volumes.js';
import { kindOf } from '../model/workload-kinds/index.js';
import { INSTANCE_MANAGER } from '../model/workload-kinds/operators.js';
import { type Controller, isWorkloadObject, type WorkloadObject } from '../model/workload.js';
import { podNetworkOf } from '../providers/index.js';
import { findLeftOutKinds, snapshotWarnings } from './completeness.js';
import { loadDevices } from './device-claims.js';
import { learnFromPods } from './learning.js';
import { pinnedNodeOf, withoutRequiredNodeAffinity } from './live-spec.js';
import { Ownership } from './ownership.js';
import { isStarting, readStatus } from './pod-status.js';
import { withResizedRequests } from './resizes.js';
import { isPlainlySame, ShapeInterner } from './shape-interner.js';
import { takeTestimony } from './testimony.js';

/** Turns a snapshot's objects, in any order, into a `Cluster`. */
export class ClusterBuilder {
  private readonly nodes: NodeObject[] = [];
  private readonly pods: PodObject[] = [];
  private readonly workloads: Exclude<WorkloadObject, PodObject>[] = [];
  private readonly others: StoredObject[] = [];
  private readonly interner = new ShapeInterner();
  private readonly shapes = new Map<string, PodShape>();
  private lastShape: PodShape | null = null;

  constructor(
    private readonly facts: SnapshotFacts,
    private readonly settings: ClusterSettings,
    private readonly tables: TypeTables,
  ) {}

  add(object: KubeObject): void {
    if (object.kind === 'Pod') this.pods.push(object);
    else if (object.kind === 'Node') this.nodes.push(object);
    else if (isWorkloadObject(object)) this.workloads.push(object);
    else this.others.push(object);
  }

  build(): Cluster {
    this.nodes.sort((a, b) => byName(a.metadata, b.metadata));
    const { facts, settings, tables, nodes } = this;
    const cluster = new Cluster(facts, settings, podNetworkOf(nodes, { settings, tables }), tables, nodes);
    for (const node of this.nodes) cluster.nodes.add(node);
    for (const object of this.others) cluster.objects.put(object);

    const ownership = new Ownership(cluster);
    for (const object of this.workloads.sort(oldestFirst)) ownership.addListed(object);
    const pods = this.pods.map((object) => this.addPod(cluster, object, ownership.controllerOf(object)));
    for (const workload of cluster.workloads.all) learnFromPods(workload);
    learnUnseenReplicas(cluster);
    for (const controller of cluster.workloads.daemonSets) confineDaemonSet(cluster, controller);
    takeTestimony(cluster, new Set(pods.filter((_, i) => (this.pods[i]?.metadata.generation ?? 1) > 1)));

    for (const node of cluster.nodes.all) shareOutAddresses(node);
    for (const pod of pods) if (waitsForDisk(cluster, pod)) pod.holdUp = 'VOLUME';
    cluster.staticPods = pods.filter(({ notes, active }) => notes?.mirror === true && active);
    cluster.instanceManagers = pods.filter(({ controller, active }) => controller.type === INSTANCE_MANAGER && active);
    cluster.starting = pods.filter((pod) => isStarting(pod, cluster.takenAt));
    if (cluster.rules.countsIdleVolumes) findIdleVolumes(cluster);
    loadDevices(cluster, pods, this.pods);
    kubeletEvidence(cluster);
    findLeftOutKinds(cluster, pods);
    cluster.warnings = snapshotWarnings(cluster, pods);
    return cluster;
  }

  private addPod(cluster: Cluster, object: PodObject, controller: Controller): Pod {
    const { metadata, spec, status } = object;
    const pod = new Pod(cluster.nextSerial(), metadata.name, this.shapeOf(cluster, object, controller), controller);
    const node = spec.nodeName ? (cluster.nodes.find(spec.nodeName) ?? null) : null;
    readStatus(pod, object, node === null && Boolean(spec.nodeName));
    pod.claims = claimNamesOf(pod.name, spec);
    if (controller.type.perNode) pod.pinnedTo = pinnedNodeOf(spec) ?? spec.nodeName ?? null;
    if (controller.object && controller.type.keepsNames) {
      const revision = labelOf(metadata.labels, REVISION_HASH);
      const newest = kindOf(controller.object).revisionOf?.(controller.object);
      pod.outdated = revision !== undefined && newest !== undefined && revision !== newest;
    }
    cluster.addPod(pod, node);
    if (status?.nominatedNodeName && cluster.pending.has(pod)) {
      cluster.nominate(pod, cluster.nodes.find(status.nominatedNodeName) ?? null);
    }
    return pod;
  }

  private shapeOf(cluster: Cluster, object: PodObject, controller: Controller): PodShape {
    const { namespace = 'default', labels, annotations } = object.metadata;
    let spec = withResizedRequests(object, cluster.rules);
    if (controller.type.perNode && pinnedNodeOf(spec) !== undefined) spec = withoutRequiredNodeAffinity(spec);
    const metadata = { labels, annotations };
    // A dump lists a controller's pods together, so the last shape is nearly always the one.
    if (this.lastShape?.namespace === namespace && isPlainlySame(this.lastShape.template, { metadata, spec }))
      return this.lastShape;
    this.lastShape = getOrCreate(this.shapes, this.interner.keyOf(namespace, { metadata, spec }), () =>
      cluster.addShape(namespace, { metadata, spec: { ...spec, nodeName: undefined } }),
    );
    return this.lastShape;
  }
}

function oldestFirst({ metadata: a }: WorkloadObject, { metadata: b }: WorkloadObject): number {
  return compareText(a.creationTimestamp ?? '', b.creationTimestamp ?? '') || byName(a, b);
}

/** A running pod has an address, whatever the tables say. Those that have not started share what is left. */
function shareOutAddresses(node: ClusterNode): void {
  if (node.podIps === null) return;
  const takers = node.pods.filter((pod) => pod.shape.takesPodIp);
  const waiting = takers
    .filter((pod) => pod.phase === 'Pending')
    .sort((a, b) => a.createdAt - b.createdAt || byName(a, b));
  const running = takers.length - waiting.length;
  node.podIps = Math.max(node.podIps, running);
  for (const pod of waiting.slice(node.podIps - running)) pod.withoutIp = true;
}

function waitsForDisk(cluster: Cluster, pod: Pod): boolean {
  return pod.phase === 'Pending' && pod.node !== null && heldVolume(cluster, pod)?.holder.phase === 'Running';
}

function findIdleVolumes(cluster: Cluster): void {
  for (const { spec } of cluster.objects.list('VolumeAttachment')) {
    const node = cluster.nodes.find(spec.nodeName);
    const name = spec.source?.persistentVolumeName ?? '';
    const handle = cluster.objects.get('PersistentVolume', name)?.spec.csi?.volumeHandle;
    if (node === undefined || handle === undefined) continue;
    const inUse = node.pods.some((pod) => claimsOf(cluster, pod).some((claim) => claim.spec.volumeName === name));
    if (!inUse) node.idleVolumes = [...node.idleVolumes, { driver: spec.attacher, handle }];
  }
}

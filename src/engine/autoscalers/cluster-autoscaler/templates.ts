// Mirrors cluster-autoscaler/processors/nodeinfosprovider/ and simulator/node_info_utils.go.
import { getOrCreate } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import type { Warning } from '../../contract/common.js';
import type { NodeObject, PodTemplate } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { BARE_POD } from '../../model/workload-kinds/bare-pod.js';
import { Controller, Workload } from '../../model/workload.js';
import {
  type Blueprint,
  blueprintOfNode,
  inZone,
  modelOf,
  nodeFrom,
  typicalNode,
  zoneOf,
  zonesOf,
} from '../../providers/index.js';
import { daemonTemplates, shouldRunOn } from '../../simulation/controllers/daemon-pods.js';
import { staticPodsFor } from '../../simulation/controllers/static-pods.js';
import { shapeFor } from '../../simulation/pod-factory.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { isReady } from './health.js';
import type { NodeGroup } from './node-groups.js';
import type { Options } from './options.js';

/** What a provider puts on the template of an empty group, whether or not the cluster runs it. */
const KUBE_PROXY: PodTemplate = {
  spec: { containers: [{ name: 'kube-proxy', resources: { requests: { cpu: '100m' } } }] },
};

/** A pod that every node of a group starts with. */
export type Resident = Pick<Pod, 'shape' | 'controller'>;

/** What a group's new nodes are, as far as the snapshot and the settings show. */
export interface Make {
  /** One for each zone that the group spans, and that is not down. */
  readonly blueprints: readonly Blueprint[];
  /** The node that they are copies of. */
  readonly model?: NodeObject;
  readonly caveat?: Warning | null;
}

/** A new node as the program imagines it. */
export interface Template extends Make {
  readonly residents: readonly Resident[];
  readonly like?: ClusterNode;
}

const makes = derived(() => new WeakMap<NodeGroup, Make | null>());

/** Null for a group that has neither a node nor a template. `members` are its nodes as they are now. */
export function templateOf(
  session: Session,
  options: Options,
  group: NodeGroup,
  members: readonly ClusterNode[],
): Template | null {
  const { cluster } = session;
  const { launches, closedZone } = scalingOf(cluster);
  const usual = getOrCreate(makes(cluster), group, () => makeOf(cluster, options, group));
  const [blueprint] = usual?.blueprints ?? [];
  if (usual === null || blueprint === undefined) return null;
  const isOpen = ({ labels }: Blueprint): boolean => zoneOf({ metadata: { labels } }) !== closedZone;
  const make = { ...usual, blueprints: usual.blueprints.filter(isOpen) };

  // A node that was launched shows what the template had wrong, such as a DaemonSet that its model had no room for.
  const running = members.filter((node) => node.present && node.alive);
  const like = running.findLast((node) => launches.has(node)) ?? running.find(({ object }) => object === make.model);
  const daemons = (): Resident[] => daemonsFor(session, blueprint);
  if (like === undefined) {
    const statics = make.model ? staticPodsFor(cluster, blueprint.labels) : [kubeProxy(cluster)];
    return { ...make, like: members[0], residents: [...statics, ...daemons()] };
  }
  const present = like.pods.filter((pod) => pod.belongsToNode && !pod.terminating);
  const forced = daemons().filter(
    ({ controller, shape }) =>
      (options.forcesDaemonSets || shape.spec.priorityClassName === 'system-node-critical') &&
      !present.some((pod) => pod.controller === controller),
  );
  return { ...make, like, residents: [...present, ...forced] };
}

function makeOf(cluster: Cluster, { ignoredTaints }: Options, group: NodeGroup): Make | null {
  const { members, zone } = group;
  const across = (zones: readonly string[], blueprint: Blueprint): Blueprint[] => {
    const base = { ...blueprint, taints: blueprint.taints.filter(({ key }) => !ignoredTaints.includes(key)) };
    const placed = zones.map((name) => ({ ...base, labels: inZone(base.labels, name, cluster.snapshotNodes) }));
    return placed.length > 0 ? placed : [base];
  };
  const pool = cluster.settings.nodePools?.find(({ name }) => name === (group.pool ?? group.name));
  const copyOf = (model: NodeObject | undefined): Make | null => {
    if (model === undefined) return null;
    const zones = zone === undefined ? (pool?.template?.zones ?? zonesOf(members)) : [zone];
    return { model, blueprints: across(zones, blueprintOfNode(model)) };
  };
  const stated = (): Make | null => {
    if (group.blueprint && !pool?.template) return { blueprints: across([], group.blueprint) };
    if (members.length > 0 && !pool?.template) return null;
    try {
      const { blueprint, zones, caveat } = modelOf({ pool: group.pool ?? group.name }, cluster.snapshotNodes, cluster);
      return { blueprints: across(zone === undefined ? zones : [zone], blueprint), caveat };
    } catch (error) {
      if (error instanceof InputError) return null;
      throw error;
    }
  };
  const sound = members.filter((node) => isReady(node) && !node.spec?.unschedulable);
  return copyOf(typicalNode(sound)) ?? stated() ?? copyOf(typicalNode(members));
}

function daemonsFor(session: Session, blueprint: Blueprint): Resident[] {
  const { cluster } = session;
  const node = new ClusterNode(-1, nodeFrom('template', blueprint), null);
  return cluster.workloads.daemonSets.flatMap((controller) => {
    const { template, sample, name } = controller;
    const source = template ? daemonTemplates(cluster, template).pinned : sample;
    const shape = source && shouldRunOn(controller, node) ? shapeFor(session, { controller, name, source }) : null;
    return shape === null || typeof shape === 'string' ? [] : { shape, controller };
  });
}

function kubeProxy(cluster: Cluster): Resident {
  const workload = new Workload({ group: '', kind: 'Pod', namespace: 'kube-system', name: 'kube-proxy' });
  return {
    shape: cluster.addShape('kube-system', KUBE_PROXY),
    controller: new Controller(BARE_POD, 'kube-proxy', workload),
  };
}

/** The zone with the fewest of the group's nodes comes first: that is where the cloud puts the next one. */
export function byEmptiestZone({ blueprints }: Make, members: readonly ClusterNode[]): readonly Blueprint[] {
  if (blueprints.length === 1) return blueprints;
  const sizeOf = ({ labels }: Blueprint): number => {
    const zone = zoneOf({ metadata: { labels } });
    return members.filter(({ object }) => zoneOf(object) === zone).length;
  };
  return blueprints.toSorted((a, b) => sizeOf(a) - sizeOf(b));
}

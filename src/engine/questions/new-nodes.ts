import type { AddNodes } from '../contract/changes.js';
import { InputError } from '../base/input-error.js';
import type { NodeObject } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { HOSTNAME } from '../kubernetes/labels.js';
import type { ClusterNode } from '../model/node.js';
import { warnIfUnknown } from '../model/warnings.js';
import { instanceTypeOf, limitOnNodesLike, modelOf, nodeModels, nodesOfModel } from '../providers/index.js';
import type { Simulation } from '../simulation/simulation.js';

/** Kubernetes itself is made for a quarter of this. */
export const MOST_NODES = 20_000;

/** The node as earlier changes have left it. */
export function currentObject({ nodes }: Cluster, node: ClusterNode): NodeObject {
  const { object, labels, taints } = node;
  const pods = String(nodes.resources.slots.allocatable.at(node));
  return {
    ...object,
    metadata: { ...object.metadata, labels },
    spec: { ...object.spec, taints },
    status: { ...object.status, allocatable: { ...(object.status?.allocatable ?? object.status?.capacity), pods } },
  };
}

/** Makes as many of the nodes of `spec` as can join, out of sight until they join. `path` names the request field. */
export function prepareNodes(simulation: Simulation, spec: AddNodes, path: string): ClusterNode[] {
  const { cluster, session } = simulation;
  if (cluster.nodes.indexed.length + spec.count > MOST_NODES) {
    throw InputError.at('TOO_MANY_NODES', `${path}.count`, `A cluster can grow to ${MOST_NODES} nodes at most`);
  }
  warnIfUnknown(session, 'DaemonSet', 'owner references are trusted, and new pods are copies of running ones');
  const existing = cluster.nodes.sorted.map((node) => currentObject(cluster, node));
  let objects: NodeObject[];
  try {
    const model = modelOf(spec, existing, cluster);
    objects = nodesOfModel(model, spec.count, existing);
    if (model.caveat) session.warnings.merge([model.caveat]);
  } catch (error) {
    throw error instanceof InputError ? error.under(path) : error;
  }
  const present = existing.filter(({ metadata }) => cluster.nodes.find(metadata.name));
  const limit = objects[0] && limitOnNodesLike(objects[0], present, cluster);
  if (limit && limit.room < objects.length) {
    const message = `Only ${limit.room} of ${objects.length} new node(s) can join, because of ${limit.bound}. ${limit.remedy}.`;
    session.warnings.add(limit.code, limit.subject, message, 'ERROR');
    objects.length = limit.room;
  }
  copyAttachLimits(cluster, objects, spec.like);
  return simulation.nodes.prepare(
    objects,
    cluster.nodes.sorted.find(({ name }) => name === spec.like),
  );
}

/** Makes one copy of each model, out of sight until it joins, and named after it. */
export function prepareCopies(
  simulation: Simulation,
  models: readonly ClusterNode[],
  suffix: string,
): Map<ClusterNode, ClusterNode> {
  const { cluster, session } = simulation;
  const copies = new Map<ClusterNode, ClusterNode>();
  for (const model of models) {
    warnIfUnknown(session, 'DaemonSet', 'owner references are trusted, and new pods are copies of running ones');
    let name = `${model.name}-${suffix}`;
    while (cluster.nodes.find(name)) name += `-${suffix}`;
    const objects = nodeModels({ count: 1, like: model.name }, [currentObject(cluster, model)], cluster).map(
      (object) => ({ ...object, metadata: { name, labels: { ...object.metadata.labels, [HOSTNAME]: name } } }),
    );
    copyAttachLimits(cluster, objects, model.name);
    for (const copy of simulation.nodes.prepare(objects, model)) copies.set(model, copy);
  }
  return copies;
}

/** A new node gets the CSI drivers of its model, or else of a node of the same type. */
function copyAttachLimits({ nodes, objects }: Cluster, added: readonly NodeObject[], like: string | undefined): void {
  const [first] = added;
  if (first === undefined || !objects.has('CSINode')) return;
  const twin =
    like ??
    nodes.all.find(({ object }) => instanceTypeOf(object) === instanceTypeOf(first))?.name ??
    nodes.all[0]?.name;
  const model = objects.get('CSINode', twin ?? '');
  if (model) for (const { metadata } of added) objects.put({ ...model, metadata: { name: metadata.name } });
}

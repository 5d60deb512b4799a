// Builds the objects of a demo cluster, with no randomness, so that the same script always writes the same file.
import { createHash } from 'node:crypto';
import { inRoot, write } from './project.js';

const CREATED = '2026-01-12T08:00:00Z';

export const hash = (text, length) => createHash('sha256').update(text).digest('hex').slice(0, length);
export const uidOf = (text) => hash(text, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
export const later = (seconds) => new Date(Date.parse(CREATED) + seconds * 1000).toISOString().replace('.000', '');

const items = [];

export function add(apiVersion, kind, metadata, body = {}) {
  const uid = uidOf(`${kind}/${metadata.namespace}/${metadata.name}`);
  items.push({ apiVersion, kind, metadata: { ...metadata, uid, creationTimestamp: CREATED }, ...body });
  return [{ apiVersion, kind, name: metadata.name, uid, controller: true }];
}

export function template({ name, namespace, cpu, memory, annotations, spec }) {
  const image = `registry.example.com/${namespace}/${name}:2.4.1`;
  return {
    metadata: { labels: { app: name }, annotations },
    spec: { containers: [{ name, image, resources: { requests: { cpu, memory } } }], ...spec },
  };
}

function statusOf({ startupSeconds = 5, pendingMessage }, node) {
  const condition = (type, seconds) => ({ type, status: 'True', lastTransitionTime: later(seconds) });
  if (node) {
    const conditions = [condition('PodScheduled', 0), condition('Ready', startupSeconds)];
    return { phase: 'Running', startTime: CREATED, conditions };
  }
  const unschedulable = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: pendingMessage };
  return { phase: 'Pending', conditions: [unschedulable] };
}

export const PRIORITIES = { 'system-node-critical': 2_000_001_000, 'system-cluster-critical': 2_000_000_000 };

export function addPod(app, { name, node, ownerReferences, labels, spec }) {
  const metadata = {
    name,
    namespace: app.namespace,
    labels: { app: app.name, ...labels },
    annotations: app.annotations,
    ownerReferences,
  };
  const priority = PRIORITIES[app.spec?.priorityClassName] ?? 0;
  add('v1', 'Pod', metadata, {
    spec: { ...template(app).spec, ...spec, priority, nodeName: node },
    status: statusOf(app, node),
  });
}

export const metadataOf = ({ name, namespace }) => ({ name, namespace, labels: { app: name } });
export const selectorOf = ({ name }) => ({ matchLabels: { app: name } });

export function addBudget(app) {
  if (!app.budget) return;
  const expectedPods = app.nodes.length;
  const desiredHealthy = app.budget.minAvailable ?? expectedPods - app.budget.maxUnavailable;
  add('policy/v1', 'PodDisruptionBudget', metadataOf(app), {
    spec: { ...app.budget, selector: selectorOf(app) },
    status: {
      expectedPods,
      currentHealthy: expectedPods,
      desiredHealthy,
      disruptionsAllowed: expectedPods - desiredHealthy,
    },
  });
}

export function addDaemonSet(app, nodes) {
  const spec = { hostNetwork: true, priorityClassName: 'system-node-critical', tolerations: [{ operator: 'Exists' }] };
  const daemon = { ...app, spec };
  const count = nodes.length;
  const ownerReferences = add('apps/v1', 'DaemonSet', metadataOf(app), {
    spec: { selector: selectorOf(app), template: template(daemon) },
    status: { desiredNumberScheduled: count, currentNumberScheduled: count, numberReady: count },
  });
  for (const node of nodes) addPod(daemon, { name: `${app.name}-${hash(app.name + node, 5)}`, node, ownerReferences });
}

export function addDeployment(app) {
  const replicas = app.nodes.length;
  const status = { replicas, readyReplicas: app.nodes.filter(Boolean).length };
  const spec = { replicas, selector: selectorOf(app), template: template(app) };
  const owner = add('apps/v1', 'Deployment', metadataOf(app), { spec, status });
  const labels = { app: app.name, 'pod-template-hash': hash(app.name, 10) };
  const name = `${app.name}-${hash(app.name, 10)}`;
  const ownerReferences = add(
    'apps/v1',
    'ReplicaSet',
    { ...metadataOf(app), name, labels, ownerReferences: owner },
    {
      spec: {
        replicas,
        selector: { matchLabels: labels },
        template: { ...spec.template, metadata: { labels, annotations: app.annotations } },
      },
      status,
    },
  );
  app.nodes.forEach((node, i) => addPod(app, { name: `${name}-${hash(name + i, 5)}`, node, ownerReferences, labels }));
  addBudget(app);
}

export function writeDump(path) {
  const lines = items.map((item) => JSON.stringify(item)).join(',\n');
  write(inRoot(path), `{"apiVersion":"v1","kind":"List","items":[\n${lines}\n]}\n`);
}

import type { Condition, PodObject } from '../../../src/engine/kubernetes/index.js';
import { ApiError, pathOf } from '../../support/kubernetes/api-client.js';
import { until } from '../../support/kubernetes/wait.js';
import { mutatingCanary, validatingCanary } from '../generate/admission-policies.js';
import type { AdmissionScenario } from '../generate/admission-scenario.js';
import { type Draft, IMAGES, workload } from '../generate/objects.js';
import type { FitCase, FitOutcome, FitRecording } from '../recording.js';
import { restore, withdraw } from './fit.js';
import type { Lab } from './lab.js';
import { Observer } from './observer.js';
import { isReady, keyOf } from './pod-states.js';

/** Mutating policies stand in for webhooks. They are beta, and off by default, in v1.34. */
export const MUTATING_POLICIES = [
  '--feature-gates=MutatingAdmissionPolicy=true',
  '--runtime-config=admissionregistration.k8s.io/v1beta1=true',
];

const POLICIES = '/apis/admissionregistration.k8s.io/v1beta1/mutatingadmissionpolicies';
const BINDINGS = '/apis/admissionregistration.k8s.io/v1beta1/mutatingadmissionpolicybindings';
const CANARY = { canary: 'yes' };

/** The API server's refusal, or else what it gave. */
const attempt = <T>(request: Promise<T>): Promise<T | string> =>
  request.catch((error: unknown) => {
    if (error instanceof ApiError && [403, 422].includes(error.status)) return error.message;
    throw error;
  });

/** Builds the scenario's cluster, and asks Kubernetes about each probe and update. */
export async function recordAdmission(lab: Lab, scenario: AdmissionScenario, name: string): Promise<FitRecording> {
  await build(lab, scenario, name);
  const state = await lab.snapshot();
  const cases: FitCase[] = [];
  for (const [index, manifest] of scenario.updates.entries()) {
    const path = `${pathOf(manifest)}?dryRun=All`;
    const result = await attempt(lab.api.request<object>('PATCH', path, manifest, 'application/merge-patch+json'));
    cases.push({
      name: `update-${index}`,
      manifest,
      expected: typeof result === 'string' ? { refused: result } : { accepted: true },
    });
  }

  const quotas = await lab.api.list('ResourceQuota');
  const observer = await Observer.start(lab.plane);
  try {
    for (const manifest of scenario.probes) {
      cases.push({ name: manifest.metadata.name, manifest, expected: await observe(lab, observer, manifest) });
      await withdraw(lab, manifest);
      const { namespace } = manifest.metadata;
      const quota = quotas.find(({ metadata }) => metadata.namespace === namespace);
      if (quota === undefined) continue;
      const labelSelector = `instance=${manifest.metadata.name}`;
      await until(
        'its ReplicaSet to go',
        async () => (await lab.api.list('ReplicaSet', { namespace, labelSelector })).length === 0,
      );
      await restore(lab, quota);
    }
  } finally {
    await observer.stop();
  }
  return { kubernetes: lab.plane.version, ...state, cases };
}

async function build(lab: Lab, scenario: AdmissionScenario, name: string): Promise<void> {
  const { api, plane } = lab;
  const spec = { containers: [{ name: 'app', image: IMAGES[0], resources: { requests: { memory: '1Mi' } } }] };
  const canary = workload('Pod', { name: 'canary' }, { metadata: { labels: CANARY }, spec }, 1);
  const tryCanary = (): Promise<PodObject | string> =>
    attempt(api.request<PodObject>('POST', '/api/v1/namespaces/default/pods?dryRun=All', canary));
  const canaryShows = (text: string): Promise<unknown> =>
    until(`the policies of ${name}`, async () => JSON.stringify(await tryCanary()).includes(text));
  const putNamespaces = (namespaces: readonly Draft[]): Promise<unknown> =>
    Promise.all(namespaces.map((it) => api.create(it).catch(() => api.request('PUT', pathOf(it), it))));

  await lab.clear();
  for (const collection of [BINDINGS, POLICIES]) await api.request('DELETE', collection);
  await putNamespaces(scenario.namespaces.before);
  await Promise.all([
    ...scenario.nodes.map((node) => plane.addNode(node)),
    ...scenario.classes.map((it) => api.create(it)),
  ]);
  for (const object of [...scenario.mutatingPolicies, ...mutatingCanary(CANARY, `mutated-${name}`)]) {
    await api.request('POST', object.kind.endsWith('Binding') ? BINDINGS : POLICIES, object);
  }
  await canaryShows(`mutated-${name}`);

  await Promise.all(scenario.residents.map(({ object, node }) => settle(lab, object, node)));
  await putNamespaces(scenario.namespaces.after);
  for (const object of [...scenario.rules, ...validatingCanary(CANARY, `refused-${name}`)]) await api.create(object);
  await canaryShows(`refused-${name}`);
}

async function settle(lab: Lab, object: Draft, node: string): Promise<void> {
  await lab.api.create(object);
  const pod = await until(`a pod of ${keyOf(object)}`, () => lab.podsOf(object)[0] ?? lab.refusalOf(object));
  if (typeof pod === 'string') throw new Error(`${keyOf(object)} was refused: ${pod}`);
  await lab.api.request('POST', `${pathOf(pod)}/binding`, {
    metadata: { name: pod.metadata.name },
    target: { name: node },
  });
  await until(`${keyOf(pod)} to be Ready`, () => lab.podsOf(object).every(isReady));
}

async function observe(lab: Lab, observer: Observer, manifest: Draft): Promise<FitOutcome> {
  const created = await attempt(lab.api.create(manifest));
  if (typeof created === 'string') return { refused: created };
  const pod = await until(
    `a pod of ${keyOf(manifest)}`,
    async () => lab.podsOf(manifest)[0] ?? lab.refusalOf(manifest) ?? (await refusalOfReplicaSet(lab, manifest)),
  );
  return typeof pod === 'string' ? { refused: pod } : observer.outcomeFor(keyOf(pod));
}

async function refusalOfReplicaSet(lab: Lab, manifest: Draft): Promise<string | undefined> {
  if (manifest.kind !== 'Deployment') return undefined;
  const { status } = await lab.api.get<{ status: { conditions?: Condition[] } }>(manifest);
  const failure = status.conditions?.find(({ reason }) => reason === 'ReplicaSetCreateError');
  return failure?.message?.replace(/^Failed to create new replica set "[^"]*": /, '');
}

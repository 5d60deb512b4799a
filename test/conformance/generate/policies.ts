import { APPS, type Draft, draft, GPU, present } from './objects.js';
import type { Random } from './random.js';
import type { Theme } from './themes.js';

const PRIORITIES = { idle: -10, low: 100, medium: 1000, high: 100_000, patient: 200_000 };
export const PRIORITY_CLASSES = Object.keys(PRIORITIES);

/** Priority and runtime classes, which must exist before the pods that name them. */
export function generateClasses(random: Random): Draft[] {
  const defaultClass = random.maybePick(0.3, ['idle', 'low', 'medium']);
  const runtimeClass = (name: string, fields: object): Draft =>
    draft('node.k8s.io/v1', 'RuntimeClass', { name }, { handler: name, ...fields });
  return [
    ...Object.entries(PRIORITIES).map(([name, value]) => {
      const preemptionPolicy = name === 'patient' ? 'Never' : undefined;
      const fields = { value, globalDefault: name === defaultClass, preemptionPolicy };
      return draft('scheduling.k8s.io/v1', 'PriorityClass', { name }, fields);
    }),
    runtimeClass('heavy', { overhead: { podFixed: { cpu: '250m', memory: '120Mi' } } }),
    runtimeClass('sandbox', {
      overhead: { podFixed: { memory: '64Mi' } },
      scheduling: { nodeSelector: { pool: 'general' }, tolerations: [{ key: 'dedicated', operator: 'Exists' }] },
    }),
  ];
}

function limitRange(random: Random, namespace: string): Draft {
  const container = {
    type: 'Container',
    min: random.maybePick(0.25, [{ cpu: '50m' }, { memory: '64Mi' }, { cpu: '10m', memory: '1Mi' }]),
    max: random.maybePick(0.35, [{ cpu: '2' }, { memory: '2Gi' }, { cpu: '1500m', memory: '4G' }]),
    default: random.maybePick(0.6, [{ cpu: '1' }, { cpu: '1500m', memory: '2Gi' }, { memory: '1Gi' }]),
    defaultRequest: random.maybePick(0.6, [{ cpu: '300m' }, { cpu: '500m', memory: '512Mi' }]),
    maxLimitRequestRatio: random.maybePick(0.2, [{ cpu: '4' }, { memory: '2500m' }]),
  };
  const pod = {
    type: 'Pod',
    min: random.maybePick(0.4, [{ cpu: '100m' }, { memory: '128Mi' }]),
    max: random.maybePick(0.6, [{ cpu: '3' }, { memory: '3Gi' }]),
    maxLimitRequestRatio: random.maybePick(0.2, [{ cpu: '3' }]),
  };
  const limits = present<object>([container, random.chance(0.3) && pod]);
  return draft('v1', 'LimitRange', { name: 'limits', namespace }, { spec: { limits } });
}

function quota(random: Random, namespace: string): Draft {
  const counts = { pods: `${random.int(1, 25)}` };
  const amounts = random.some(
    [
      counts,
      { [random.pick(['cpu', 'requests.cpu'])]: random.pick(['2', '6500m', '20']) },
      { [random.pick(['memory', 'requests.memory'])]: random.pick(['4Gi', '12G', '40Gi']) },
      { 'limits.cpu': random.pick(['4', '20']) },
      { 'limits.memory': random.pick(['6Gi', '40Gi']) },
    ],
    1,
    2,
  );
  const hard = Object.assign({}, ...amounts) as object;
  const byClass = (operator: string, values?: string[]): object => ({
    hard,
    scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator, values }] },
  });
  const spec = random.pick([
    { hard },
    { hard: { ...hard, [`requests.${GPU}`]: '1', 'requests.ephemeral-storage': '10Gi' } },
    { hard: { 'count/pods': `${random.int(5, 25)}`, 'hugepages-2Mi': '256Mi' } },
    { hard: { pods: `${random.int(0, 2)}` }, scopes: ['BestEffort'] },
    { hard: { pods: `${random.int(0, 3)}` }, scopes: [random.pick(['Terminating', 'CrossNamespacePodAffinity'])] },
    { hard, scopes: random.some(['NotBestEffort', 'NotTerminating'], 1, 2) },
    byClass(random.pick(['In', 'NotIn']), random.some(PRIORITY_CLASSES, 1, 3)),
    byClass(random.pick(['Exists', 'DoesNotExist'])),
  ]);
  return draft('v1', 'ResourceQuota', { name: 'quota', namespace }, { spec });
}

function budget(random: Random, namespace: string, app: string): Draft {
  const selector = random.chance(0.1) ? {} : { matchLabels: { app } };
  const spec = { selector, minAvailable: random.int(0, 4) };
  return draft('policy/v1', 'PodDisruptionBudget', { name: app, namespace }, { spec });
}

function service(random: Random, namespace: string, app: string): Draft {
  const selector = random.pick([{ app }, { app }, { tier: 'front' }, undefined]);
  return draft('v1', 'Service', { name: app, namespace }, { spec: { clusterIP: 'None', selector } });
}

/**
 * What is created after the running pods. A namespace has one LimitRange and one quota at most,
 * since Kubernetes consults several in no fixed order.
 */
export function generatePolicies(random: Random, theme: Theme, namespace: string): Draft[] {
  return present([
    random.maybe(theme.policies * 0.7, () => limitRange(random, namespace)),
    random.maybe(theme.policies * 0.8, () => quota(random, namespace)),
    ...APPS.map((app) => random.maybe(theme.priorities / 2, () => budget(random, namespace, app))),
    ...APPS.map((app) => random.maybe(0.25, () => service(random, namespace, app))),
  ]);
}

import { expect, test } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { deployment, node, pod, priorityClass, quota, running } from '../../support/objects.js';
import { container } from './support.js';

const GPU = 'example.com/gpu';
const big = node('a', { cpu: '64', resources: { [GPU]: '8' } });

test.each([
  [{ pods: '3' }, [container()], 2, 'exceeded quota: q, requested: pods=1, used: pods=3, limited: pods=3'],
  [
    { 'count/pods': '3' },
    [container()],
    1,
    'exceeded quota: q, requested: count/pods=1, used: count/pods=3, limited: count/pods=3',
  ],
  [
    { cpu: '2' },
    [container({ cpu: '600m' })],
    1,
    'exceeded quota: q, requested: cpu=600m, used: cpu=1600m, limited: cpu=2',
  ],
  [{ cpu: '1' }, [container({ cpu: '0' })], 5, undefined],
  [
    { [`requests.${GPU}`]: '3' },
    [container({}, { [GPU]: '2' })],
    1,
    expect.stringContaining(`used: requests.${GPU}=2`),
  ],
  [
    { 'limits.cpu': '9', 'requests.cpu': '9' },
    [container({ cpu: '1' }, {}, 'b'), container({}, {}, 'a')],
    0,
    'failed quota: q: must specify limits.cpu for: a,b; requests.cpu for: a',
  ],
])('the quota %j', async (hard, containers, placed, reason) => {
  const finished = pod('done', { on: 'a', cpu: '1', status: { phase: 'Succeeded' } });
  const lab = await Lab.of([big, quota('q', hard), pod('old', { on: 'a', cpu: '1' }), finished]);

  const answer = lab.fit(deployment('web', { replicas: 5, spec: { containers } }));

  expect([answer.placed, answer.message?.replace(/^pods "\S+" is forbidden: /, '')]).toEqual([placed, reason]);
});

const byClass = (operator: string, values?: string[]) => ({
  scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator, values }] },
});
const term = { topologyKey: 'zone', labelSelector: {}, namespaces: ['shop'] };
const acrossNamespaces = { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
const requesting = { containers: [container({ cpu: '1' })] };

test.each([
  [{ scopes: ['BestEffort'] }, {}, requesting],
  [{ scopes: ['NotBestEffort'] }, requesting, { containers: [container({ cpu: '0' })] }],
  [{ scopes: ['Terminating'] }, { activeDeadlineSeconds: 60 }, {}],
  [{ scopes: ['NotTerminating', 'NotBestEffort'] }, requesting, { ...requesting, activeDeadlineSeconds: 60 }],
  [{ scopes: ['CrossNamespacePodAffinity'] }, acrossNamespaces, {}],
  [byClass('In', ['high']), { priorityClassName: 'high' }, {}],
  [byClass('NotIn', ['high']), {}, { priorityClassName: 'high' }],
])('the scope %j', async (scope, inside, outside) => {
  const lab = await Lab.of([big, priorityClass('high', 10), quota('q', { pods: '0' }, scope)]);

  expect([inside, outside].map((spec) => lab.fit(pod('web', { spec })).placed)).toEqual([0, 1]);
});

test("the quota's own status counts, not the pods in the snapshot", async () => {
  const lab = await Lab.of([
    big,
    { ...quota('q', { pods: '5' }), status: { hard: { pods: '5' }, used: { pods: '4' } } },
  ]);

  expect(lab.fit(deployment('web', { replicas: 3 })).placed).toBe(1);
});

test.each([
  ['4', true],
  ['9', false],
])('a rollout of four pods under a quota of %s says whether its duration is uncertain', async (pods, isUncertain) => {
  const lab = await Lab.of([big, quota('q', { pods }), running(deployment('web'), ['a', 'a', 'a', 'a'])]);

  const { rollout, warnings } = lab.fit(deployment('web', { replicas: 4, image: 'app:2' }));

  expect(rollout?.outcome).toBe('COMPLETED');
  expect(warnings.some(({ code }) => code === 'QUOTA_BACKOFF_NOT_MODELLED')).toBe(isUncertain);
});

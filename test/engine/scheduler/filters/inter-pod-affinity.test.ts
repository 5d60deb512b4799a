import { expect, test } from '@jest/globals';
import { apart, node, pod, ZONE } from '../../../support/objects.js';
import { expression, reasonsOn, TERMINATING } from '../judge.js';

const FAR = "node(s) didn't match pod affinity rules";
const NEAR = "node(s) didn't match pod anti-affinity rules";
const SHUNNED = "node(s) didn't satisfy existing pods anti-affinity rules";
const shop = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels: { team: 'retail' } } };
const nodes = [node('a', { zone: 'east' }), node('b', { zone: 'west' }), node('c')];
const term = (app: string, rest: object = {}) => ({
  topologyKey: ZONE,
  labelSelector: { matchLabels: { app } },
  ...rest,
});
const near = (...terms: object[]) => ({
  affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } },
});
const db = (options: object = {}) => pod('db', { on: 'a', ...options });
const shopDb = db({ namespace: 'shop' });

test.each([
  ['affinity', [db()], near(term('db')), ['', FAR, FAR]],
  ['affinity for a pod in another namespace', [shopDb], near(term('db')), [FAR, FAR, FAR]],
  ['a namespace by name', [shopDb], near(term('db', { namespaces: ['shop'] })), ['', FAR, FAR]],
  [
    'a namespace by label',
    [shopDb],
    near(term('db', { namespaceSelector: { matchLabels: { team: 'retail' } } })),
    ['', FAR, FAR],
  ],
  ['two terms that no one pod meets', [db(), pod('api', { on: 'a' })], near(term('db'), term('api')), [FAR, FAR, FAR]],
  ['the first of its kind', [], near(term('web')), ['', '', FAR]],
  ['an empty selector', [db()], near(term('', { labelSelector: {} })), ['', FAR, FAR]],
  ['no selector', [db()], near({ topologyKey: ZONE }), [FAR, FAR, FAR]],
  ['anti-affinity', [db()], apart('db', ZONE), [NEAR, '', '']],
  ['anti-affinity for a terminating pod', [db({ metadata: TERMINATING })], apart('db', ZONE), [NEAR, '', '']],
  ["another pod's anti-affinity", [db({ spec: apart('web', ZONE) })], {}, [SHUNNED, '', '']],
])('%s', async (_, pods, spec, reasons) => {
  expect(await reasonsOn([shop, nodes, pods], { spec })).toEqual(reasons);
});

test.each([
  ['v1.33.4', FAR],
  ['v1.34.3', ''],
])('a namespace selector that only excludes, in %s', async (version, reason) => {
  const spec = near(term('db', { namespaceSelector: { matchExpressions: [expression('team', 'NotIn', 'retail')] } }));

  expect(await reasonsOn([shop, nodes, shopDb], { spec }, { version })).toEqual([reason, FAR, FAR]);
});

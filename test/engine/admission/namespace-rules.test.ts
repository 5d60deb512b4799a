import { expect, test } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { daemonSet, deployment, node, type Raw, running } from '../../support/objects.js';
import { namespace } from './support.js';

const SELECTOR = 'scheduler.alpha.kubernetes.io/node-selector';
const DEFAULTS = 'scheduler.alpha.kubernetes.io/defaultTolerations';
const WHITELIST = 'scheduler.alpha.kubernetes.io/tolerationsWhitelist';
const selecting = (pool: string) => ({ spec: { nodeSelector: { pool } } });
const labOf = (annotations: Record<string, string>, live: Raw[] = [], spec = {}) =>
  Lab.of([node('a'), node('b', { labels: { pool: 'shop' }, spec }), namespace('default', {}, annotations), live]);

test.each([
  ['OpenShift', { 'openshift.io/node-selector': 'pool=shop' }, [], 'b', []],
  ['an empty selector', { 'openshift.io/node-selector': '' }, [], 'a', []],
  ['no pod to go by', { [SELECTOR]: 'pool=shop' }, [], 'b', ['NAMESPACE_RULES_ASSUMED']],
  [
    'a pod that got it',
    { [SELECTOR]: 'pool=shop' },
    running(deployment('db'), ['b'], selecting('shop')),
    'b',
    ['ADMISSION_LEARNED'],
  ],
  [
    'a pod that did not',
    { [SELECTOR]: 'pool=shop' },
    running(deployment('db'), ['b']),
    'a',
    ['NAMESPACE_RULES_NOT_MODELLED'],
  ],
  ['one that cannot be read', { [SELECTOR]: 'pool' }, [], 'a', ['NAMESPACE_RULES_NOT_MODELLED']],
])("a namespace's node selector, with %s", async (_, annotations, live, expected, warnings) => {
  const answer = (await labOf(annotations, live)).fit(deployment('web'));

  expect([answer.placements[0]?.node, warningCodes(answer)]).toEqual([expected, warnings]);
});

test.each([
  ['openshift.io/node-selector', 1],
  [SELECTOR, 2],
])('under %s a DaemonSet wants %i pod(s), and one runs', async (annotation, requested) => {
  expect((await labOf({ [annotation]: 'pool=shop' })).fit(daemonSet('agent'))).toMatchObject({ requested, placed: 1 });
});

test("a pod whose selector conflicts with its namespace's is refused", async () => {
  const { message } = (await labOf({ [SELECTOR]: 'pool=shop' })).fit(deployment('web', selecting('other')));

  expect(message).toMatch(/is forbidden: pod node label selector conflicts with its namespace node label selector$/);
});

test("a namespace's default tolerations open a tainted node", async () => {
  const taint = { key: 'team', value: 'shop', effect: 'NoSchedule' };
  const lab = await labOf({ [DEFAULTS]: JSON.stringify([taint]) }, [], { taints: [taint] });

  expect(lab.fit(deployment('web', selecting('shop'))).fits).toBe(true);
});

test.each([
  ['NoExecute', null],
  [
    'NoSchedule',
    'pod tolerations (possibly merged with namespace default tolerations) conflict with its namespace whitelist',
  ],
])('under a whitelist of NoExecute tolerations, one of %s', async (effect, expected) => {
  const lab = await labOf({ [WHITELIST]: '[{"operator": "Exists", "effect": "NoExecute"}]' });

  expect(lab.fit(deployment('web', { spec: { tolerations: [{ key: 'a', value: 'b', effect }] } })).message).toBe(
    expected,
  );
});

import { expect, test } from '@jest/globals';
import { node, pod, spread } from '../../../support/objects.js';
import { reasonsOn, TERMINATING } from '../judge.js';

const SKEW = "node(s) didn't match pod topology spread constraints";
const east = node('a', { zone: 'east', labels: { pool: 'web' } });
const west = node('b', { zone: 'west' });
const taintedWest = node('b', { zone: 'west', spec: { taints: [{ key: 'broken', effect: 'NoSchedule' }] } });
const peer = (options: object = {}) => pod('old', { on: 'a', labels: { app: 'web' }, ...options });
const inPool = { nodeSelector: { pool: 'web' } };

test.each([
  ['a peer in the zone', [west, peer()], spread('web'), SKEW],
  ['a skew that allows for it', [west, peer()], spread('web', { maxSkew: 2 }), ''],
  ['a terminating peer', [west, peer({ metadata: TERMINATING })], spread('web'), ''],
  ['a peer in another namespace', [west, peer({ namespace: 'shop' })], spread('web'), ''],
  ['a selector that misses the pod itself', [west, peer({ labels: { app: 'db' } })], spread('db'), ''],
  ['an empty selector', [west, peer()], spread('web', { labelSelector: {} }), ''],
  ['a peer of another version', [west, peer()], spread('web', { matchLabelKeys: ['version'] }), ''],
  ['only one zone', [peer()], spread('web'), ''],
  ['fewer zones than minDomains', [peer()], spread('web', { minDomains: 2 }), SKEW],
  ['a tainted zone, which counts', [taintedWest, peer()], spread('web'), SKEW],
  ['a tainted zone, and taints honoured', [taintedWest, peer()], spread('web', { nodeTaintsPolicy: 'Honor' }), ''],
  ['a zone outside the node selector', [west, peer()], { ...spread('web'), ...inPool }, ''],
  ['that selector ignored', [west, peer()], { ...spread('web', { nodeAffinityPolicy: 'Ignore' }), ...inPool }, SKEW],
  ['a key that the node lacks', [], spread('web', { topologyKey: 'rack' }), `${SKEW} (missing required label)`],
])('%s', async (_, others, spec, reason) => {
  const [first] = await reasonsOn([east, others], { labels: { version: 'v2' }, spec });

  expect(first).toBe(reason);
});

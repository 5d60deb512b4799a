import { expect, test } from '@jest/globals';
import { HOST, node, pod } from '../../../support/objects.js';
import { configured, scoresOn } from '../judge.js';

const nodes = [node('a'), node('b'), node('c')];
const term = (app: string) => ({ topologyKey: HOST, labelSelector: { matchLabels: { app } } });
const preferring = (kind: string, weights: Record<string, number>) => {
  const terms = Object.entries(weights).map(([app, weight]) => ({ weight, podAffinityTerm: term(app) }));
  return { affinity: { [kind]: { preferredDuringSchedulingIgnoredDuringExecution: terms } } };
};
const needingWeb = { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term('web')] } } };
const likingWeb = preferring('podAffinity', { web: 5 });

test.each([
  ['dividing first, so that 29 of 100 is 28', preferring('podAffinity', { db: 100, api: 29 }), {}, {}, [200, 56, 0]],
  ['anti-affinity', preferring('podAntiAffinity', { db: 10 }), {}, {}, [0, 200, 200]],
  ["another pod's preference", {}, likingWeb, {}, [200, 0, 0]],
  ['that preference ignored', {}, likingWeb, { ignorePreferredTermsOfExistingPods: true }, [0, 0, 0]],
  ["another pod's requirement", preferring('podAffinity', { api: 2 }), needingWeb, {}, [100, 200, 0]],
  [
    'that requirement with a weight',
    preferring('podAffinity', { api: 2 }),
    needingWeb,
    { hardPodAffinityWeight: 8 },
    [200, 50, 0],
  ],
])('%s', async (_, spec, dbSpec, args, scores) => {
  const pods = [pod('db', { on: 'a', spec: dbSpec }), pod('api', { on: 'b' })];

  expect(await scoresOn('InterPodAffinity', [nodes, pods], { spec }, configured('InterPodAffinity', args))).toEqual(
    scores,
  );
});

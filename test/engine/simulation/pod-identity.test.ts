import { expect, test } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { HOST, node, pod, statefulSet } from '../../support/objects.js';

test.each([
  ['statefulset.kubernetes.io/pod-name', 'db-2'],
  ['apps.kubernetes.io/pod-index', '2'],
])("another pod's rule on %s keeps out one replica of a StatefulSet", async (key, value) => {
  const term = { topologyKey: HOST, labelSelector: { matchLabels: { [key]: value } } };
  const spec = { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
  const lab = await Lab.of([node('n'), pod('wary', { node: 'n', spec })]);

  expect(lab.fit(statefulSet('db', { replicas: 3 })).placed).toBe(2);
});

import { expect, test } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { deployment, node } from '../../support/objects.js';

test.each([
  ['shop', { 'scheduler.alpha.kubernetes.io/node-selector': 'pool=shop' }, true],
  ['shop', { 'openshift.io/node-selector': '' }, false],
  ['default', { 'openshift.io/node-selector': 'pool=shop' }, false],
])('a pod in %s, where shop is annotated %j', async (namespace, annotations, isWarned) => {
  const lab = await Lab.of([
    node('a'),
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', annotations } },
  ]);

  const { warnings } = lab.fit(deployment('web', { namespace }));

  expect(warnings.some(({ code }) => code === 'NAMESPACE_RULES_NOT_MODELLED')).toBe(isWarned);
});

import { expect, test } from '@jest/globals';
import { applyRuntimeClass } from '../../../src/engine/admission/runtime-class.js';
import { afterStep } from './support.js';

const toleration = { key: 'sandbox', operator: 'Exists' };
const sandbox = {
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  metadata: { name: 'sandbox' },
  handler: 'sandbox',
  overhead: { podFixed: { cpu: '250m' } },
  scheduling: { nodeSelector: { pool: 'safe' }, tolerations: [toleration] },
};

test.each([
  [
    { runtimeClassName: 'sandbox', nodeSelector: { disk: 'ssd' } },
    expect.objectContaining({
      overhead: { cpu: '250m' },
      nodeSelector: { disk: 'ssd', pool: 'safe' },
      tolerations: [toleration],
    }),
  ],
  [{ runtimeClassName: 'sandbox', overhead: { cpu: '0.25' } }, expect.objectContaining({ overhead: { cpu: '250m' } })],
  [{ runtimeClassName: 'gone' }, 'pod rejected: RuntimeClass "gone" not found'],
  [
    { runtimeClassName: 'sandbox', nodeSelector: { pool: 'fast' } },
    'conflict: runtimeClass.scheduling.nodeSelector[pool] = safe; pod.spec.nodeSelector[pool] = fast',
  ],
  [
    { runtimeClassName: 'sandbox', overhead: { cpu: '1' } },
    "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead",
  ],
  [{ overhead: { cpu: '1' } }, 'pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead'],
])('%j', async (spec, outcome) => {
  expect(await afterStep(applyRuntimeClass, spec, [sandbox])).toEqual(outcome);
});

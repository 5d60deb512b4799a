import { expect, test } from '@jest/globals';
import { validateResources } from '../../../src/engine/admission/validation.js';
import { afterStep, container } from './support.js';

test.each([
  ['a request at its limit', { containers: [container({ cpu: '1' }, { cpu: '1000m' })] }, expect.any(Object)],
  [
    'a request above its limit',
    { initContainers: [container({ cpu: '2' }, { cpu: '1.5' })] },
    'spec.initContainers[0].resources.requests: Invalid value: "2": must be less than or equal to cpu limit of 1500m',
  ],
  [
    'an extended resource below its limit',
    { containers: [container({ 'example.com/gpu': '1' }, { 'example.com/gpu': '2' })] },
    'spec.containers[0].resources.requests: Invalid value: "1": must be equal to example.com/gpu limit of 2',
  ],
  [
    'containers that request more than the pod',
    { containers: [container({ cpu: '50m' }), container({ cpu: '300m' })], resources: { requests: { cpu: '50m' } } },
    'spec.resources.requests[cpu]: Invalid value: "50m": must be greater than or equal to aggregate container requests of 350m',
  ],
  [
    "a container's limit above the pod's",
    { containers: [container({}, { memory: '2Gi' })], resources: { limits: { memory: '1Gi' } } },
    'spec.resources.containers[0][memory].limits: Invalid value: "2Gi": must be less than or equal to pod limits of 1Gi',
  ],
])('%s', async (_, spec, outcome) => {
  expect(await afterStep(validateResources, spec)).toEqual(outcome);
});

import { expect, test } from '@jest/globals';
import { applyDefaults } from '../../../src/engine/admission/defaults.js';
import { afterStep, container } from './support.js';

const withPort = { containers: [{ name: 'app', ports: [{ containerPort: 80 }] }] };

test.each([
  [
    'an absent request takes the limit',
    { containers: [container({}, { cpu: '2' })] },
    { containers: [container({ cpu: '2' }, { cpu: '2' })] },
  ],
  [
    'a request of zero stays',
    { containers: [container({ cpu: '0' }, { cpu: '2' })] },
    { containers: [container({ cpu: '0' }, { cpu: '2' })] },
  ],
  [
    'init containers are defaulted too',
    { initContainers: [container({}, { cpu: '1' })] },
    { initContainers: [container({ cpu: '1' }, { cpu: '1' })] },
  ],
  [
    "a port on the host's network is a host port",
    { ...withPort, hostNetwork: true },
    { containers: [{ ports: [{ hostPort: 80 }] }] },
  ],
  [
    "a pod-level request is the containers' sum, or else the pod-level limit",
    {
      containers: [container({ cpu: '1' }), container({ cpu: '500m' })],
      resources: { limits: { cpu: '4', memory: '1Gi' } },
    },
    { resources: { requests: { cpu: '1500m', memory: '1Gi' } } },
  ],
])('%s', async (_, spec, expected) => {
  expect(await afterStep(applyDefaults, spec)).toMatchObject(expected);
});

test('v1.33 drops pod-level resources', async () => {
  const spec = await afterStep(applyDefaults, { resources: { limits: { cpu: '4' } } }, [], { version: 'v1.33.4' });

  expect(spec).toEqual({ containers: [container()] });
});

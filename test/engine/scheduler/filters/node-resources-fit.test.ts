import { expect, test } from '@jest/globals';
import { node, pod } from '../../../support/objects.js';
import { container } from '../../admission/support.js';
import { configured, reasonsOn, TERMINATING, verdictsOn } from '../judge.js';

const CPU = 'Insufficient cpu';
const init = (cpu: string) => container({ cpu }, {}, 'init');
const sidecar = (cpu: string) => ({ ...container({ cpu }, {}, 'sidecar'), restartPolicy: 'Always' });
const gpu = { spec: { containers: [container({}, { 'example.com/gpu': '1' })] } };

test.each([
  ['exactly what is free', { cpu: '3' }, ''],
  ['a millicore more', { cpu: '3001m' }, CPU],
  ['too much of two resources', { cpu: '4', memory: '17Gi' }, `${CPU}, Insufficient memory`],
  ['a resource that the node lacks', gpu, 'Insufficient example.com/gpu'],
  ['an init container, which runs alone', { cpu: '3', spec: { initContainers: [init('3')] } }, ''],
  ['a sidecar, which keeps running', { cpu: '3', spec: { initContainers: [sidecar('1')] } }, CPU],
  ['a sidecar before an init container', { spec: { initContainers: [sidecar('1'), init('3')] } }, CPU],
  ['a sidecar after an init container', { spec: { initContainers: [init('3'), sidecar('1')] } }, ''],
  ['a pod-level request', { cpu: '1', spec: { resources: { requests: { cpu: '4' } } } }, CPU],
])('a pod with %s', async (_, options, reason) => {
  expect(await reasonsOn([node('a'), pod('old', { on: 'a', cpu: '1' })], options)).toEqual([reason]);
});

const actually = (cpu: string) => ({ containerStatuses: [{ name: 'app', resources: { requests: { cpu } } }] });
const infeasible = { conditions: [{ type: 'PodResizePending', status: 'True', reason: 'Infeasible' }] };

test.each([
  ['finished', { cpu: '4', status: { phase: 'Succeeded' } }, ''],
  ['terminating', { cpu: '4', metadata: TERMINATING }, CPU],
  ['being shrunk', { cpu: '1', status: actually('4') }, CPU],
  ['being grown', { cpu: '4', status: actually('1') }, CPU],
  ['never going to grow', { cpu: '4', status: { ...actually('1'), ...infeasible } }, ''],
])('beside a pod that is %s', async (_, options, reason) => {
  expect(await reasonsOn([node('a'), pod('old', { on: 'a', ...options })], { cpu: '1' })).toEqual([reason]);
});

test('a request of zero passes on an overcommitted node, but needs a slot', async () => {
  const hogs = ['a', 'b'].map((on) => pod(on, { on, cpu: '9' }));

  expect(await reasonsOn([node('a'), node('b', { pods: 1 }), hogs], { cpu: '0' })).toEqual(['', 'Too many pods']);
});

test.each([{ ignoredResources: ['example.com/gpu'] }, { ignoredResourceGroups: ['example.com'] }])(
  'a profile with %j',
  async (args) => {
    expect(await reasonsOn([node('a')], gpu, configured('NodeResourcesFit', args))).toEqual(['']);
  },
);

test('the detail gives the figures', async () => {
  const [verdict] = await verdictsOn([node('a', { cpu: '3920m' }), pod('old', { on: 'a', cpu: '3520m' })], {
    cpu: '2',
  });

  expect(verdict?.reasons[0]?.detail).toBe('needs 2, 0.4 of 3.92 free');
});

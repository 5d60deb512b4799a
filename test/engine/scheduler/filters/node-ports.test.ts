import { expect, test } from '@jest/globals';
import { node, pod } from '../../../support/objects.js';
import { reasonsOn, verdictsOn } from '../judge.js';

const TAKEN = "node(s) didn't have free ports for the requested pod ports";
const listener = (port: object) => ({
  name: 'listener',
  image: 'app:1',
  ports: [{ containerPort: 80, hostPort: 80, ...port }],
});
const listening = (port: object = {}) => ({ spec: { containers: [listener(port)] } });

test.each([
  [{}, {}, TAKEN],
  [{}, { hostPort: 81 }, ''],
  [{}, { protocol: 'UDP' }, ''],
  [{ hostIP: '127.0.0.1' }, {}, TAKEN],
  [{ hostIP: '127.0.0.1' }, { hostIP: '127.0.0.2' }, ''],
  [{ hostIP: '::' }, { hostIP: '127.0.0.1' }, ''],
])('%j is held and %j is wanted', async (held, wanted, reason) => {
  expect(await reasonsOn([node('a'), pod('old', { on: 'a', ...listening(held) })], listening(wanted))).toEqual([
    reason,
  ]);
});

test.each([
  ['a sidecar', 'Always', 'v1.33.6', TAKEN],
  ['a sidecar, before the fix', 'Always', 'v1.33.4', ''],
  ['an init container', undefined, 'v1.34.3', ''],
])('the port of %s', async (_, restartPolicy, version, reason) => {
  const holder = pod('old', { on: 'a', spec: { initContainers: [{ ...listener({}), restartPolicy }] } });

  expect(await reasonsOn([node('a'), holder], listening(), { version })).toEqual([reason]);
});

test('the detail names the holder', async () => {
  const [verdict] = await verdictsOn([node('a'), pod('old', { on: 'a', ...listening() })], listening());

  expect(verdict?.reasons[0]?.detail).toBe('80/TCP is held by default/old');
});

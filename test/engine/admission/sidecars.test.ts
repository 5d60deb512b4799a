import { expect, test } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { deployment, node, running } from '../../support/objects.js';
import { container } from './support.js';

const injected = { spec: { containers: [container(), container({ cpu: '1' }, {}, 'proxy')] } };
const meshed = (name: string) => running(deployment(name), ['a'], injected);
const plain = (name: string) => running(deployment(name), ['a']);
const override = (...containers: { name: string; requests: { cpu: string } }[]) => ({ sidecars: [{ containers }] });

test.each([
  ["the workload's own pods", [meshed('web'), plain('db'), plain('api')], {}, {}, ['proxy 1 WORKLOAD']],
  ["the workload's own pods, which have none", [plain('web'), meshed('db')], {}, {}, []],
  ['most of the namespace', [meshed('db'), meshed('api'), plain('cache')], {}, {}, ['proxy 1 NAMESPACE']],
  ['a minority of the namespace', [meshed('db'), plain('api'), plain('cache')], {}, {}, []],
  ['another namespace', [meshed('db')], { namespace: 'shop' }, {}, []],
  ['a template that opts out', [meshed('db')], { labels: { 'sidecar.istio.io/inject': 'false' } }, {}, []],
  ["a pod on the host's network", [meshed('db')], { spec: { hostNetwork: true } }, {}, []],
  ['a template that has the container', [meshed('db')], injected, {}, []],
  ['the caller', [meshed('web')], {}, override({ name: 'agent', requests: { cpu: '2' } }), ['agent 2 REQUEST']],
  ['a caller who wants none', [meshed('web')], {}, override(), []],
])('sidecars, judging by %s', async (_, workloads, options, request, expected) => {
  const lab = await Lab.of([node('a', { cpu: '64' }), ...workloads]);

  const { injectedContainers } = lab.fit(deployment('web', { image: 'app:2', ...options }), request);

  expect(injectedContainers.map(({ name, cpu, source }) => `${name} ${cpu} ${source}`)).toEqual(expected);
});

test('a sidecar takes room, and the answer says that it was assumed', async () => {
  const lab = await Lab.of([node('a', { cpu: '9' }), meshed('db')]);

  const answer = lab.fit(deployment('web', { replicas: 8, cpu: '1' }));

  expect(answer.placed).toBe(4);
  expect(answer.warnings).toContainEqual(expect.objectContaining({ code: 'SIDECARS_ASSUMED' }));
});

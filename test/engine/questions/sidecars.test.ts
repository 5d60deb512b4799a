import { describe, expect, it } from '@jest/globals';
import { Lab, manifestOf } from '../../support/engine.js';
import { deployment, node, pod, running, statefulSet } from '../../support/objects.js';

describe('injected sidecars', () => {
  const proxy = { name: 'proxy', image: 'proxy:1', resources: { requests: { cpu: '1' } } };
  const app = { name: 'app', image: 'app:1', resources: { requests: { cpu: '1' } } };
  const meshed = () =>
    Lab.of([
      node('a'),
      node('b'),
      running(deployment('web', { cpu: '1' }), ['a'], { spec: { containers: [app, proxy] } }),
    ]);

  it.each([
    ['web', 'default', 4, 'WORKLOAD'],
    ['api', 'default', 3, 'NAMESPACE'],
    ['api', 'other', 6, undefined],
  ])('are learned for %s in %s', async (name, namespace, placed, source) => {
    const answer = (await meshed()).fit(deployment(name, { namespace, replicas: 8, cpu: '1' }));
    expect([answer.placed, answer.injectedContainers[0]?.source]).toEqual([placed, source]);
  });

  it('are left out where the template opts out, or the caller says so', async () => {
    const lab = await meshed();
    const annotations = { 'sidecar.istio.io/inject': 'false' };
    expect(lab.fit(deployment('api', { replicas: 8, cpu: '1', annotations })).placed).toBe(6);
    const sidecars = [{ namespace: 'default', containers: [] }];
    expect(lab.fit(deployment('api', { replicas: 8, cpu: '1' }), { sidecars }).placed).toBe(6);
  });

  it("are learned from a Deployment's own template where no ReplicaSets are listed", async () => {
    const live = running(deployment('web', { cpu: '1' }), ['a'], { spec: { containers: [app, proxy] } });
    const lab = await Lab.of([node('a'), live.filter(({ kind }) => kind !== 'ReplicaSet')], { kinds: 'seen' });
    const { injectedContainers } = lab.fit(deployment('web', { cpu: '1', image: 'app:2' }));
    expect(injectedContainers).toMatchObject([{ name: 'proxy', source: 'WORKLOAD' }]);
  });

  it('go when an update to a StatefulSet opts out', async () => {
    const live = running(statefulSet('db', { cpu: '1' }), ['a'], { spec: { containers: [app, proxy] } });
    const next = statefulSet('db', { cpu: '4', annotations: { 'sidecar.istio.io/inject': 'false' } });
    expect((await Lab.of([node('a'), live])).fit(next)).toMatchObject({ fits: true, injectedContainers: [] });
  });

  it("weigh on a drain's replacements", async () => {
    const lab = await meshed();
    const changes = [{ apply: { manifest: manifestOf(pod('filler', { namespace: 'other', cpu: '3' })) } }];
    expect(lab.drain('a', { changes }).recovered).toBe(false);
    expect(lab.drain('a', { changes, sidecars: [{ containers: [] }] }).recovered).toBe(true);
  });
});

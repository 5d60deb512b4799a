import { describe, expect, test } from '@jest/globals';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import {
  deployment,
  job,
  node,
  pod,
  priorityClass,
  quota,
  type Raw,
  running,
  statefulSet,
} from '../../support/objects.js';
import { namespace, withStatus } from './support.js';

const nodes = [node('a'), node('b')];
const web = { name: 'web' };
const used = (hard: Record<string, string>): Raw => withStatus(quota('q', hard), { hard, used: hard });

describe('a quota on object counts', () => {
  const live = running(deployment('web'), ['a']);
  const service = (type: string): Raw => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'web' },
    spec: { type, ports: [{ port: 80 }] },
  });

  test.each([
    ['a new Deployment', 'count/deployments.apps', deployment('api'), false],
    ['an update', 'count/deployments.apps', deployment('web', { image: 'app:2' }), true],
    ["an update's ReplicaSet", 'count/replicasets.apps', deployment('web', { image: 'app:2' }), false],
    ['more replicas', 'count/replicasets.apps', deployment('web', { replicas: 2 }), true],
    ['another kind', 'count/deployments.apps', job('once'), true],
  ])('and %s', async (_, key, object, fits) => {
    for (const limit of [used({ [key]: '1' }), quota('q', { [key]: '1' })]) {
      expect((await Lab.of([nodes, live, limit])).fit(object).fits).toBe(fits);
    }
  });

  test("counts a manifest's workloads in their order, and gives a deleted one's share back", async () => {
    const lab = await Lab.of([nodes, live, used({ 'count/deployments.apps': '1' })]);

    const { workloads } = lab.fit([deployment('x'), deployment('y'), job('z')], {
      changes: [{ deleteWorkload: { workload: web } }],
    });

    expect(workloads.map(({ name, placed }) => `${name} ${placed}`)).toEqual(['x 1', 'y 0', 'z 1']);
  });

  test('is seen by a what-if, headroom, scale-up and findings', async () => {
    const lab = await Lab.of([nodes, live, used({ 'count/replicasets.apps': '1' })]);
    const manifest = manifestOf(deployment('api'));

    expect(warningCodes(lab.ask('capacity', { changes: [{ apply: { manifest } }] }))).toContain('OBJECT_REFUSED');
    expect(lab.ask('headroom', { manifest }).workloads).toMatchObject([{ name: 'api', additionalReplicas: 0 }]);
    expect(lab.ask('scaleUp', { manifest }).needed).toBe(true);
    expect(lab.ask('findings', {}).findings).toContainEqual(expect.objectContaining({ code: 'ROLLOUT_WOULD_STALL' }));
  });

  test.each([
    ['secrets', ['OBJECT_MAY_BE_REFUSED']],
    ['configmaps', []],
  ])('on %s, and a Secret that may exist already', async (key, warnings) => {
    const lab = await Lab.of([nodes, namespace('default'), used({ [key]: '1' })]);

    const answer = lab.fit([{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' } }, deployment('web')]);

    expect(warningCodes(answer)).toEqual(warnings);
  });

  test.each([
    ['LoadBalancer', true],
    ['ClusterIP', false],
  ])('on load balancers, and a Service of type %s', async (type, isRefused) => {
    const lab = await Lab.of([nodes, used({ 'services.loadbalancers': '0' })]);

    expect(warningCodes(lab.fit([service(type), deployment('web')])).includes('OBJECT_REFUSED')).toBe(isRefused);
  });
});

describe('an update', () => {
  const hook = (object: Raw): Raw => ({
    ...object,
    metadata: { ...object.metadata, annotations: { 'helm.sh/hook': 'pre-upgrade' } },
  });
  const narrowed = { labels: { tier: 'x' }, workload: { selector: { matchLabels: { app: 'web', tier: 'x' } } } };

  test.each<[string, Raw, RegExp | null]>([
    [
      "a Deployment's selector",
      deployment('web', narrowed),
      /^Deployment\.apps "web" is invalid: spec\.selector: .* immutable$/,
    ],
    ["a StatefulSet's service", statefulSet('db', { workload: { serviceName: 'x' } }), /spec: Forbidden/],
    [
      "a StatefulSet's image",
      statefulSet('db', { image: 'app:2', workload: { podManagementPolicy: 'OrderedReady' } }),
      null,
    ],
    ["a Job's image", job('once', { image: 'app:2' }), /^Job\.batch "once" is invalid: spec\.template/],
    ['a hook, which is deleted first', hook(job('once', { image: 'app:2' })), null],
    ["a Pod's requests", pod('bare', { cpu: '1' }), /pod updates may not change/],
  ])('of %s', async (_, object, refusal) => {
    const live = [deployment('web'), statefulSet('db'), job('once')].flatMap((it) => running(it, ['a']));

    const { fits, message } = (await Lab.of([nodes, live, pod('bare', { on: 'a' })])).fit(object);

    expect([fits, message]).toEqual([refusal === null, refusal && expect.stringMatching(refusal)]);
  });

  test("of a PriorityClass's value is refused, so it lets no pod preempt", async () => {
    const lab = await Lab.of([
      node('a'),
      namespace('default'),
      priorityClass('p', 0),
      pod('big', { on: 'a', cpu: '4' }),
    ]);

    const answer = lab.fit([priorityClass('p', 9), deployment('web', { cpu: '1', spec: { priorityClassName: 'p' } })]);

    expect([answer.fits, warningCodes(answer)]).toEqual([false, ['OBJECT_REFUSED']]);
  });
});

describe('replicas that a quota refuses', () => {
  const lab = () => Lab.of([nodes, running(deployment('web', { replicas: 3 }), ['a']), used({ pods: '1' })]);

  test('are explained, with a fix that was tried', async () => {
    const [explained] = (await lab()).ask('explain', {}).workloads;

    expect(explained).toMatchObject({ requested: 2, placed: 0, message: expect.stringContaining('exceeded quota: q') });
    expect(explained?.hints).toMatchObject([
      { code: 'QUOTA_EXCEEDED', fix: { description: 'Raise the quota default/q to pods=3.' } },
    ]);
  });

  test.each(['capacity', 'drainability', 'resilience', 'findings', 'explain', 'scaleUp'] as const)(
    'in a what-if are not passed over by %s',
    async (question) => {
      const answer = (await lab()).ask(question, { changes: [{ scale: { workload: web, replicas: 6 } }] });

      expect(answer.warnings).toContainEqual(
        expect.objectContaining({
          code: 'CHANGE_LEAVES_PODS_UNCREATED',
          message: expect.stringMatching(/5 pods.*quota/),
        }),
      );
    },
  );
});

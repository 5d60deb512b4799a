import { describe, expect, it } from '@jest/globals';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { deployment, job, node, type Raw, running } from '../../support/objects.js';

const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default' } };
const labOf: typeof Lab.of = (objects, options) => Lab.of([NAMESPACE, ...objects], options);

const metadata = { name: 'web', namespace: 'default' };
const web = (replicas?: number) => deployment('web', { cpu: '1', replicas });

const hpa = (minReplicas: number, maxReplicas = 10, apiVersion = 'apps/v1'): Raw => ({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata,
  spec: { scaleTargetRef: { apiVersion, kind: 'Deployment', name: 'web' }, minReplicas, maxReplicas },
});

const keda = (minReplicaCount?: number, annotations?: object): Raw => ({
  apiVersion: 'keda.sh/v1alpha1',
  kind: 'ScaledObject',
  metadata: { ...metadata, annotations },
  spec: { scaleTargetRef: { name: 'web' }, minReplicaCount },
});

describe("an autoscaler's bounds", () => {
  const table: [string, Raw[], number | undefined, number][] = [
    ["an HPA's minimum", [hpa(6)], 1, 6],
    ["an HPA's maximum", [hpa(1, 3)], 8, 3],
    ['a number within the bounds', [hpa(2)], 3, 3],
    ['zero, which turns an HPA off', [hpa(2)], 0, 0],
    ["the HPA of another group's Deployment", [hpa(6, 10, 'example.com/v1')], 1, 1],
    ["KEDA's minimum, also from zero", [keda(6)], 0, 6],
    ['KEDA with no minimum', [keda()], undefined, 1],
    ['a ScaledObject before the HPA that it made', [hpa(6), keda(2)], 1, 2],
    ['KEDA paused at a number', [keda(6, { 'autoscaling.keda.sh/paused-replicas': '2' })], 4, 2],
    ['KEDA paused', [keda(6, { 'autoscaling.keda.sh/paused': 'true' })], 1, 1],
  ];

  it.each(table)('follow %s, from the manifest and from the snapshot', async (_, scalers, written, requested) => {
    expect((await labOf([node('a')])).fit([web(written), ...scalers]).requested).toBe(requested);
    expect((await labOf([node('a'), scalers])).fit(web(written)).requested).toBe(requested);
  });

  it('scale a live workload that the manifest leaves out', async () => {
    const lab = await labOf([node('a'), running(web(), ['a'])]);
    expect(lab.fit(hpa(6))).toMatchObject({ verdict: 'DOES_NOT_FIT', operation: 'UPDATE', requested: 6, placed: 4 });
    expect(lab.ask('scaleUp', { manifest: manifestOf(hpa(6)) }).options[0]?.nodes).toBe(1);
  });

  it('undo a what-if that scales below the minimum', async () => {
    const lab = await labOf([node('a'), hpa(3), running(web(), ['a', 'a', 'a'])]);
    const changes = [{ scale: { workload: metadata, replicas: 1 } }];
    expect(lab.fit(deployment('api', { cpu: '2' }), { changes }).fits).toBe(false);
  });

  it("leave the request's own number alone, and say that it would not last", async () => {
    const answer = (await labOf([node('a'), hpa(6)])).fit(web(), { replicas: 2 });
    expect([answer.requested, warningCodes(answer)]).toEqual([2, ['REPLICAS_WOULD_NOT_HOLD']]);
  });

  it("give headroom KEDA's maximum", async () => {
    const lab = await labOf([node('a'), keda(1), running(web(), ['a'])]);
    expect(lab.ask('headroom', { workload: metadata }).workloads[0]?.autoscaler).toMatchObject({
      maxReplicas: 100,
      shortfall: 96,
    });
  });
});

describe('a suspended Job', () => {
  const train = job('train', { cpu: '1', replicas: 6, workload: { suspend: true } });

  it('is asked about as it would run, also where it is live', async () => {
    for (const live of [[], [train]]) {
      const answer = (await labOf([node('a'), live])).fit(train);
      expect(answer).toMatchObject({ verdict: 'DOES_NOT_FIT', requested: 6, placed: 4 });
      expect(warningCodes(answer)).toEqual(['JOB_SUSPENDED']);
    }
  });

  it('gets the nodes that it would need, and takes no room in a what-if', async () => {
    const [lab, manifest] = [await labOf([node('a')]), manifestOf(train)];
    expect(lab.ask('scaleUp', { manifest }).options[0]?.nodes).toBe(1);
    expect(lab.fit(web(4), { changes: [{ apply: { manifest } }] }).fits).toBe(true);
  });
});

describe('an annotation that only the live template has', () => {
  const STAMP = { 'example.com/stamp': 'noon' };
  const SUM = { 'checksum/config': 'abc' };
  const SAFE = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' };
  const INJECT = { 'linkerd.io/inject': 'disabled' };
  const annotated = (annotations: Record<string, string>, configMap = 'one') =>
    deployment('web', {
      replicas: 1,
      annotations,
      spec: { volumes: [{ name: 'config', configMap: { name: 'c', items: [{ key: configMap, path: 'p' }] } }] },
    });

  async function labWith(live: Record<string, string>, applied?: Record<string, string>) {
    const object = annotated(live);
    const record = applied && {
      'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(annotated(applied)),
    };
    return labOf([node('a'), running({ ...object, metadata: { ...object.metadata, annotations: record } }, ['a'])]);
  }

  it.each([
    ['is kept', STAMP, undefined, {}, 'UNCHANGED', ['ANNOTATIONS_KEPT']],
    ["is kept beside the manifest's own", { ...STAMP, ...SUM }, undefined, SUM, 'UNCHANGED', ['ANNOTATIONS_KEPT']],
    ["is kept if it is an autoscaler's", SAFE, undefined, {}, 'UNCHANGED', ['ANNOTATIONS_KEPT']],
    ['is known to stay where kubectl never applied it', { ...STAMP, ...INJECT, ...SUM }, SUM, SUM, 'UNCHANGED', []],
    ['goes where kubectl applied it', STAMP, STAMP, {}, 'UPDATE', []],
    ['goes where kubectl applied it, if listed too', SAFE, SAFE, {}, 'UPDATE', []],
    ["is taken to go if it is an injector's", INJECT, undefined, {}, 'UPDATE', ['ROLLOUT_ASSUMED']],
    ['hides no changed checksum', { ...STAMP, ...SUM }, undefined, { 'checksum/config': 'def' }, 'UPDATE', []],
  ])('%s', async (_, live, applied, next, operation, codes) => {
    const answer = (await labWith(live, applied)).fit(annotated(next));
    expect([answer.operation, warningCodes(answer)]).toEqual([operation, codes]);
  });

  it('is said to be in doubt where the snapshot has only one digest for all', async () => {
    const object = deployment('web', { replicas: 1 });
    const spec = object.spec as { template: object };
    const older = { ...object, spec: { ...spec, template: { ...spec.template, secretsDigest: 'x'.repeat(22) } } };
    const answer = (await labOf([node('a'), running(older, ['a'])])).fit(object);
    expect([answer.operation, warningCodes(answer)]).toEqual(['UPDATE', ['ROLLOUT_ASSUMED']]);
  });

  it('hides no changed volume', async () => {
    expect((await labWith(STAMP)).fit(annotated({}, 'two')).operation).toBe('UPDATE');
  });
});

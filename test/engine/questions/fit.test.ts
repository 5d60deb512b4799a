import { describe, expect, it } from '@jest/globals';
import { Lab, type LabOptions } from '../../support/engine.js';
import {
  apart,
  budget,
  daemonSet,
  deployment,
  HOST,
  job,
  node,
  pod,
  priorityClass,
  quota,
  type Raw,
  running,
  statefulSet,
} from '../../support/objects.js';

const namespace = (name: string): Raw => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
const system = [namespace('default'), pod('dns', { namespace: 'kube-system', on: 'a' }), pod('idle', { on: 'a' })];
const labWith = (objects: (Raw | Raw[])[] = [], options?: LabOptions) =>
  Lab.of([node('a'), node('b'), system, ...objects], options);
const codesOf = ({ warnings }: { warnings: { code: string }[] }) => warnings.map(({ code }) => code);
const annotated = (object: Raw, annotations: object) => ({ ...object, metadata: { ...object.metadata, annotations } });
const specOf = (object: Raw) => object.spec as object;

describe('kinds', () => {
  const cronJob = (spec: object = {}) => ({
    ...job('web'),
    kind: 'CronJob',
    spec: { schedule: '@daily', jobTemplate: { spec: specOf(job('web', { replicas: 2 })) }, ...spec },
  });

  it.each<[string, Raw, number]>([
    ['Deployment', deployment('web', { replicas: 3 }), 3],
    ['Deployment with no replicas', deployment('web'), 1],
    ['Deployment at zero', deployment('web', { replicas: 0 }), 0],
    ['ReplicaSet', { ...deployment('web', { replicas: 3 }), kind: 'ReplicaSet' }, 3],
    ['StatefulSet', statefulSet('web', { replicas: 3 }), 3],
    ['DaemonSet', daemonSet('web'), 2],
    ['Job', job('web', { replicas: 3 }), 3],
    ['Job with fewer completions', job('web', { replicas: 3, workload: { completions: 2 } }), 2],
    ['CronJob', cronJob(), 2],
    ['Pod', pod('web'), 1],
  ])('places a %s, with no warning', async (_, object, placed) => {
    const answer = (await labWith()).fit(object);
    expect(answer).toMatchObject({ verdict: 'FITS', operation: 'CREATE', requested: placed, placed, warnings: [] });
  });

  it('says that a new Deployment that is paused makes no pods', async () => {
    const answer = (await labWith()).fit(deployment('web', { workload: { paused: true } }));
    expect(answer).toMatchObject({ fits: false, placed: 0, message: 'the Deployment is paused' });
  });

  it('stops an ordered StatefulSet at the first ordinal that finds no node', async () => {
    const answer = (await labWith()).fit(statefulSet('db', { replicas: 5, spec: apart('db') }));
    expect(answer).toMatchObject({ placed: 2, message: expect.stringContaining('anti-affinity') });
  });

  it("puts a pod that names its node to that node's kubelet", async () => {
    const lab = await labWith();
    expect(lab.fit(pod('web', { on: 'b' })).placements).toEqual([{ node: 'b', replicas: 1 }]);
    expect(lab.fit(pod('web', { on: 'b', cpu: '5' })).message).toContain('kubelet of b would reject');
  });
});

describe('a manifest', () => {
  it('places its workloads in order, against one state', async () => {
    const { verdict, workloads } = (await labWith()).fit(
      ['first', 'second'].map((name) => deployment(name, { replicas: 3, cpu: '2' })),
    );
    expect([verdict, ...workloads.map(({ placed }) => placed)]).toEqual(['DOES_NOT_FIT', 3, 1]);
  });

  it('lets a workload wait for one that comes after it', async () => {
    const term = { topologyKey: HOST, labelSelector: { matchLabels: { app: 'cache' } } };
    const spec = { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
    const high = { priorityClassName: 'high' };
    const lab = await labWith([priorityClass('high', 10)]);
    expect(lab.fit([deployment('web', { spec }), deployment('cache', { spec: high })]).verdict).toBe('FITS');
  });

  it('applies supporting objects first, wherever they stand', async () => {
    const web = deployment('web', { replicas: 3, spec: { priorityClassName: 'high' } });
    const answer = (await labWith()).fit([web, priorityClass('high', 10), quota('team', { pods: '3' })]);
    expect(answer).toMatchObject({ placed: 2, message: expect.stringContaining('exceeded quota: team') });
  });

  it('takes the last of a repeated workload', async () => {
    const answer = (await labWith()).fit([deployment('web', { cpu: '9' }), deployment('web', { replicas: 2 })]);
    expect(answer).toMatchObject({ verdict: 'FITS', workloads: [{ placed: 2 }] });
    expect(codesOf(answer)).toEqual(['DUPLICATE_WORKLOAD']);
  });

  it("passes over Helm's test and delete hooks, and counts its install hooks", async () => {
    const hooks = ['test', 'pre-delete,post-delete', 'pre-install'];
    const { workloads } = (await labWith()).fit(
      hooks.map((hook, i) => annotated(job(`hook${i}`), { 'helm.sh/hook': hook })),
    );
    expect(workloads.map(({ name }) => name)).toEqual(['hook2']);
  });

  it("starts from an autoscaler's minimum only where replicas is absent", async () => {
    const autoscaler = {
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name: 'web', namespace: 'default' },
      spec: { scaleTargetRef: { kind: 'Deployment', name: 'web' }, minReplicas: 3, maxReplicas: 9 },
    };
    const lab = await labWith();
    const answer = lab.fit([deployment('web'), autoscaler]);
    expect([answer.requested, codesOf(answer)]).toEqual([3, ['REPLICAS_FROM_AUTOSCALER']]);
    expect(lab.fit([deployment('web', { replicas: 4 }), autoscaler]).requested).toBe(4);
  });

  it('says which namespace was assumed, and which is missing', async () => {
    const [lab, web] = [await labWith(), { ...deployment('web'), metadata: { name: 'web' } }];
    expect(lab.fit(web)).toMatchObject({ namespace: 'default', warnings: [{ code: 'NAMESPACE_ASSUMED' }] });
    expect(lab.fit(web, { namespace: 'shop' })).toMatchObject({ warnings: [{ code: 'NAMESPACE_MISSING' }] });
    expect(lab.fit([namespace('shop'), web], { namespace: 'shop' })).toMatchObject({ namespace: 'shop', warnings: [] });
  });

  it.each<[Raw[], object, string]>([
    [[deployment('one'), deployment('two')], { replicas: 2 }, 'replicas: Needs a manifest with one workload'],
    [[daemonSet('agent')], { replicas: 2 }, 'replicas: A DaemonSet has no replicas'],
    [[deployment('web')], { replicas: 1e6 }, 'replicas: Asks for 1000000 replicas'],
    [
      [deployment('web')],
      { patches: [{ workload: { name: 'z' }, op: 'remove', path: '/spec' }] },
      'patches[0].workload',
    ],
    [[deployment('web')], { patches: [{ workload: { name: 'web' }, op: 'remove', path: '/z' }] }, 'patches[0].path'],
    [
      [deployment('web')],
      { patches: [{ workload: { name: 'web' }, op: 'remove', path: '/metadata/namespace' }] },
      'cannot change the kind, name or namespace',
    ],
  ])('refuses a request that does not go with it (%#)', async (objects, request, message) => {
    const lab = await labWith();
    expect(() => lab.fit(objects, request)).toThrow(message);
  });
});

describe('what is not modelled', () => {
  const custom = (spec: object): Raw => ({
    apiVersion: 'example.com/v1',
    kind: 'Cache',
    metadata: { name: 'c' },
    spec,
  });
  const secret: Raw = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' } };
  const claims = { resourceClaims: [{ name: 'gpu', resourceClaimName: 'gpu' }] };

  it.each<[string, Raw[], string, string[]]>([
    ['another built-in kind', [secret, pod('web')], 'FITS', []],
    ['no workload', [secret], 'UNKNOWN', ['NO_WORKLOAD']],
    ['a custom resource', [custom({ ttl: 3 }), pod('web')], 'FITS', ['CUSTOM_RESOURCE_PASSED_OVER']],
    ['one with a pod template', [custom(specOf(deployment('x'))), pod('web')], 'UNKNOWN', ['CUSTOM_RESOURCE']],
    ['a resource claim that does not exist', [pod('web', { spec: claims })], 'DOES_NOT_FIT', []],
    ['another scheduler', [pod('web', { spec: { schedulerName: 'volcano' } })], 'UNKNOWN', ['SCHEDULER_NOT_MODELLED']],
    ['a gate', [pod('web', { spec: { schedulingGates: [{ name: 'x' }] } })], 'DOES_NOT_FIT', ['SCHEDULING_GATED']],
  ])('%s', async (_, objects, verdict, codes) => {
    const answer = (await labWith()).fit(objects);
    expect([answer.verdict, answer.fits, codesOf(answer)]).toEqual([verdict, verdict === 'FITS', codes]);
  });

  it('warns of an unlisted kind only where it could change the answer', async () => {
    const lab = await labWith([], { kinds: 'seen' });
    const unknown = (object: Raw) => lab.fit(object).warnings.map(({ subject }) => subject);
    expect(unknown(deployment('web'))).toEqual(['LimitRange', 'ResourceQuota', 'Service']);
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
    expect(unknown(deployment('web', { spec: { volumes } }))).toContain('PersistentVolumeClaim');
  });

  it('warns of a dump of one namespace', async () => {
    expect(codesOf((await Lab.of([node('a'), pod('only', { on: 'a' })])).fit(pod('web')))).toContain(
      'PARTIAL_SNAPSHOT',
    );
  });

  it.each<[LabOptions, boolean, string[]]>([
    [{ version: 'v1.31.4' }, false, []],
    [{ version: 'v1.28.0' }, false, ['VERSION_NOT_MODELLED']],
    [{ version: 'v1.40.0' }, false, ['VERSION_NOT_MODELLED']],
    [{ version: 'v1.31.4', settings: { kubernetesVersion: 'v1.34.1' } }, true, []],
  ])('speaks as %j does', async (options, deallocates, codes) => {
    const answer = (await labWith([], options)).fit(pod('web', { cpu: '9' }));
    expect([answer.message?.includes('deallocate'), codesOf(answer)]).toEqual([deallocates, codes]);
  });
});

describe("a node's verdict", () => {
  it('lists what else would fail, and why a node takes no more', async () => {
    const taints = [{ key: 'batch', effect: 'NoSchedule' }];
    const lab = await Lab.of([node('a'), node('b', { cpu: '1', spec: { taints } })]);
    expect(lab.fit(deployment('web', { replicas: 3, cpu: '1500m' })).nodes).toMatchObject([
      { feasible: true, placed: 2, reasons: [], limitedBy: [{ detail: 'needs 1.5, 1 of 4 free' }] },
      {
        feasible: false,
        reasons: [{ detail: 'no toleration for batch:NoSchedule' }],
        furtherReasons: [{ message: 'Insufficient cpu' }],
      },
    ]);
    expect(lab.fit(deployment('web')).nodes.flatMap(({ limitedBy }) => limitedBy)).toEqual([]);
    expect(lab.fit(deployment('web'), { verdicts: false }).nodes).toEqual([]);
  });
});

describe('pods that already wait', () => {
  const high = { priorityClassName: 'high' };

  it('go before new ones of the same priority, and after those of a higher one', async () => {
    const lab = await Lab.of([node('a'), priorityClass('high', 10), pod('waiting', { cpu: '3' })]);
    expect(lab.fit(pod('web', { cpu: '3' })).verdict).toBe('DOES_NOT_FIT');
    expect(lab.fit(pod('web', { cpu: '3', spec: high })).verdict).toBe('FITS');
  });

  it('keep the room that they are nominated to', async () => {
    const lab = await Lab.of([
      node('a'),
      pod('victim', { on: 'a', cpu: '2', metadata: { deletionTimestamp: '2026-01-01T00:00:20Z' } }),
      pod('waiting', { cpu: '4', spec: { priority: 10 }, status: { nominatedNodeName: 'a' } }),
    ]);
    expect(lab.fit(pod('web', { cpu: '1' }))).toMatchObject({ verdict: 'DOES_NOT_FIT', hints: [] });
  });
});

describe('preemption', () => {
  const urgent = pod('urgent', { cpu: '3', spec: { priorityClassName: 'high' } });
  const crowded = (...more: Raw[]) =>
    labWith([
      priorityClass('high', 10),
      running(deployment('one', { cpu: '2' }), ['a']),
      running(deployment('two', { cpu: '3' }), ['b']),
      more,
    ]);

  it("names the victims, and says that a victim's replacement finds no place", async () => {
    expect((await crowded()).fit(urgent)).toMatchObject({
      verdict: 'FITS_WITH_PREEMPTION',
      preemptions: [
        { node: 'a', victims: ['default/one-0'], replacements: [{ node: null, message: expect.any(String) }] },
      ],
    });
  });

  it('spares a budget where it can, and says where it cannot', async () => {
    const [one, two] = [budget('one', { minAvailable: 1 }), budget('two', { minAvailable: 1 })];
    expect((await crowded(one)).fit(urgent).preemptions).toMatchObject([{ node: 'b', violatedBudgets: [] }]);
    expect((await crowded(one, two)).fit(urgent).preemptions).toMatchObject([{ violatedBudgets: ['default/one'] }]);
  });

  it('can be turned off, and then says why the pod waits', async () => {
    const answer = (await crowded()).fit(urgent, { preemption: false });
    expect(answer).toMatchObject({
      fits: false,
      preemptions: [],
      message: expect.stringContaining('Insufficient cpu'),
    });
  });
});

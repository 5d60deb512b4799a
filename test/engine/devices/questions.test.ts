import { describe, expect, it } from '@jest/globals';
import { capacityReport } from '../../../src/cli/reports/capacity.js';
import {
  allocatedClaim,
  claim,
  claimTemplate,
  GPU,
  gpuClass,
  gpus,
  slice,
  usesClaim,
  usesTemplate,
  withOwnClaims,
} from '../../support/devices.js';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import {
  budget,
  deployment,
  node,
  pod,
  quota,
  type Raw,
  running,
  type WorkloadOptions,
} from '../../support/objects.js';

const trainer = (options: WorkloadOptions = {}) =>
  deployment('trainer', { cpu: '1', spec: usesTemplate('one'), ...options });
const TRAINER = { kind: 'Deployment', name: 'trainer' };
const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };

/** Nodes a and b have two GPUs each, and c has none. */
const base = () => [
  ...['a', 'b', 'c'].map((name) => node(name, { labels: { tier: 'workers' } })),
  ...['a', 'b'].map((name) => slice(name, gpus(2))),
  gpuClass(),
  claimTemplate('one', [{}]),
];
const withTrainers = (nodes: string[], ...rest: Raw[]) =>
  Lab.of([base(), withOwnClaims(running(trainer(), nodes)), rest]);

describe('a drain', () => {
  it('moves as many pods as there are free devices', async () => {
    const { pods, recovered } = (await withTrainers(['a', 'a', 'b'])).drain('a');
    expect([recovered, pods.map(({ replacement }) => replacement?.node)]).toEqual([false, ['b', null]]);
  });

  it('moves the pods that share a claim together, and never one at a time', async () => {
    const pods = running(trainer({ spec: usesClaim('shared') }), ['a', 'a']);
    const holders = pods.filter(({ kind }) => kind === 'Pod').map(({ metadata }) => metadata.name);
    const objects = [base(), pods, allocatedClaim('shared', 'a', 'a100-0', holders)];
    const moved = (await Lab.of(objects))
      .drain('a')
      .pods.map(({ replacement }) => [replacement?.node, replacement?.readyAtSeconds]);
    expect(moved).toEqual([
      ['b', 9],
      ['b', 9],
    ]);
    expect((await Lab.of([...objects, budget('trainer', { maxUnavailable: 1 })])).drain('a').outcome).toBe('BLOCKED');
  });
});

describe('a rollout', () => {
  const workload = { strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } } };

  it('waits for each old pod to give up its device', async () => {
    const { rollout } = (await withTrainers(['a', 'a', 'b', 'b'])).fit(
      trainer({ replicas: 4, image: 'app:2', workload }),
      { timing },
    );
    expect([rollout?.outcome, rollout?.durationSeconds]).toEqual(['COMPLETED', 4 * (2 + 7)]);
  });

  it('goes on once the quota has the old claim back', async () => {
    const lab = await withTrainers(['a'], quota('gpus', { [`${GPU}.deviceclass.resource.k8s.io/devices`]: '1' }));
    expect(lab.fit(trainer({ image: 'app:2' })).message).toContain('exceeded quota: gpus');
    expect(lab.fit(trainer({ image: 'app:2', workload }), { timing }).rollout?.outcome).toBe('COMPLETED');
  });

  it('that has no spare device is a finding', async () => {
    const full = await Lab.of([
      base().filter(({ kind, metadata }) => kind !== 'ResourceSlice' || metadata.name === 'a'),
      withOwnClaims(running(trainer(), ['a', 'a'])),
    ]);
    expect(
      full.ask('findings', {}).findings.some(({ message }) => message.includes('cannot allocate all claims')),
    ).toBe(true);
  });
});

describe('new nodes', () => {
  it('have the devices of their model, unused', async () => {
    const lab = await withTrainers(['a', 'a', 'b']);
    const more = (like: string) =>
      lab.ask('headroom', { workload: TRAINER, changes: [{ addNodes: { like, count: 2 } }] }).workloads[0]
        ?.additionalReplicas;
    expect([more('a'), more('c')]).toEqual([5, 1]);
  });

  it('are proposed for their devices, although their labels do not show them', async () => {
    const { options } = (await Lab.of(base())).ask('scaleUp', { manifest: manifestOf(trainer({ replicas: 9 })) });
    expect(options.map(({ description }) => description)).toEqual([expect.stringContaining('3 nodes like a')]);
  });

  it('come from cluster-autoscaler, as many as the devices call for', async () => {
    const nodePools = ['plain', 'gpu'].map((name) => ({ name, selector: `pool=${name}`, minNodes: 1, maxNodes: 9 }));
    const nodes = nodePools.map(({ name }) => node(name, { labels: { pool: name } }));
    const settings = { autoscaler: { kind: 'CLUSTER_AUTOSCALER' }, nodePools };
    const lab = await Lab.of([nodes, slice('gpu', gpus(2)), gpuClass(), claimTemplate('one', [{}])], { settings });
    const { verdict, nodesAdded } = lab.fit(trainer({ replicas: 7 }));
    expect([verdict, nodesAdded.map(({ pool }) => pool)]).toEqual(['FITS_AFTER_SCALE_UP', ['gpu', 'gpu', 'gpu']]);
  });

  it('have the devices of their instance type', async () => {
    const typed = (name: string, type: string) => node(name, { labels: { 'node.kubernetes.io/instance-type': type } });
    const lab = await Lab.of([
      typed('a', 'gpu.large'),
      typed('c', 'plain.large'),
      slice('a', gpus(2)),
      gpuClass(),
      claimTemplate('one', [{}]),
    ]);
    const placed = (instanceType: string) =>
      lab.fit(trainer({ replicas: 9 }), { changes: [{ addNodes: { instanceType, count: 1 } }] }).placed;
    expect([placed('gpu.large'), placed('plain.large')]).toEqual([4, 2]);
  });
});

it('a new node of an unknown type has no devices, and the answer says so', async () => {
  const settings = { instanceTypes: [{ name: 'gpu.huge', vcpu: 8, memory: 2 ** 35 }] };
  const changes = [{ addNodes: { instanceType: 'gpu.huge', count: 1 } }];
  const answer = (await Lab.of(base(), { settings })).fit(trainer({ replicas: 5 }), { changes });
  expect([answer.placed, warningCodes(answer).includes('DEVICES_OF_TYPE_UNKNOWN')]).toEqual([4, true]);
});

describe('a claim', () => {
  it('that no one holds gives up devices that are out of reach', async () => {
    const lab = await Lab.of([base(), allocatedClaim('idle', 'a', 'a100-0', [])]);
    const user = pod('user', { spec: usesClaim('idle') });
    expect(lab.fit(user).placements).toEqual([{ node: 'a', replicas: 1 }]);
    expect(lab.fit(user, { changes: [{ cordon: { node: 'a' } }] }).placements).toEqual([{ node: 'b', replicas: 1 }]);
  });

  it('serves 256 pods', async () => {
    const lab = await Lab.of([node('a', { pods: 300 }), gpuClass(), slice('a', gpus(1)), claim('shared', [{}])]);
    const { placed, message } = lab.fit(deployment('many', { replicas: 257, spec: usesClaim('shared') }));
    expect([placed, message?.endsWith('must have at most 256 items')]).toEqual([256, true]);
  });

  it('whose template is missing keeps its pod from the queue', async () => {
    const { verdict, message } = (await Lab.of(base())).fit(trainer({ spec: usesTemplate('typo') }));
    expect([verdict, message]).toEqual([
      'DOES_NOT_FIT',
      'PodResourceClaim own: resource claim template "typo": resourceclaimtemplate.resource.k8s.io "typo" not found',
    ]);
  });

  it('cannot be changed, nor have admin access without consent', async () => {
    const lab = await Lab.of([base(), { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default' } }]);
    const refusal = (template: Raw) =>
      lab.fit([template, trainer()]).warnings.find(({ code }) => code === 'OBJECT_REFUSED')?.message;
    expect(refusal(claimTemplate('one', [{ count: 1, allocationMode: 'ExactCount' }]))).toBeUndefined();
    expect(refusal(claimTemplate('one', [{ count: 2 }]))).toContain('field is immutable');
    expect(refusal(claimTemplate('admin', [{ adminAccess: true }]))).toContain('label on the containing namespace');
  });

  it('with a mistake is refused with its place', async () => {
    const lab = await Lab.of(base());
    expect(() => lab.fit(claimTemplate('bad', [{ allocationMode: 'Every' }]))).toThrow(
      /requests\[0]\.exactly\.allocationMode/,
    );
  });

  it('is not judged by a snapshot that was taken without devices', async () => {
    const answer = (await Lab.of([node('a')], { kinds: 'seen' })).fit(trainer());
    expect([answer.verdict, warningCodes(answer).includes('RESOURCE_CLAIMS_NOT_MODELLED')]).toEqual(['UNKNOWN', true]);
  });
});

it('capacity counts devices by class and model', async () => {
  const tainted = slice(
    'c',
    gpus(2, 'l4', (i) => (i === 0 ? { taints: [{ key: 'hot', effect: 'NoSchedule' }] } : {})),
  );
  const lab = await withTrainers(['a'], pod('hog', { on: 'b', cpu: '3500m' }), tainted);
  const answer = lab.ask('capacity', {});
  const kind = { group: 'lab', deviceClass: GPU, driver: GPU };
  expect(answer.devices).toEqual([
    { ...kind, model: 'a100', total: 4, allocated: 1, blocked: 0, free: 3, stranded: 2 },
    { ...kind, model: 'l4', total: 2, allocated: 0, blocked: 1, free: 1, stranded: 0 },
  ]);
  expect(lab.ask('capacity', { groupBy: 'node' }).devices.map(({ stranded }) => stranded)).toEqual([0, 2, 0]);
  expect(JSON.stringify(capacityReport(answer, false))).toContain('Stranded');
});

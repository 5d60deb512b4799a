import { describe, expect, it } from '@jest/globals';
import { peakFits } from '../../../src/engine/questions/peak/peak.js';
import { Session } from '../../../src/engine/simulation/session.js';
import { Lab, warningCodes } from '../../support/engine.js';
import { deployment, node, priorityClass, quota, running, statefulSet } from '../../support/objects.js';

const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const peak = (lab, request = {}) => lab.ask('peak', { timing, ...request });
const app = (name, on, options = {}) => running(deployment(name, { cpu: '1', ...options }), on);
const counts = ({ workloads }) => workloads.map(({ name, wanted, started }) => `${name} ${started}/${wanted}`);
const scaler = (apiVersion, kind, name, spec) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'default' },
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name }, ...spec },
});
const hpa = (name, maxReplicas) => scaler('autoscaling/v2', 'HorizontalPodAutoscaler', name, { maxReplicas });
const keda = (name, maxReplicaCount) => scaler('keda.sh/v1alpha1', 'ScaledObject', name, { maxReplicaCount });
const zoned = [node('a', { zone: 'one' }), node('b', { zone: 'two' })];

function karpenter(cpuLimit) {
  const template = { spec: { nodeClassRef: { group: 'karpenter.kwok.sh', kind: 'KWOKNodeClass', name: 'x' } } };
  const spec = { template, limits: { cpu: cpuLimit } };
  const pool = { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'general' }, spec };
  const offerings = ['one', 'two'].map((zone, i) => ({ zone, capacityType: 'on-demand', hourlyPrice: 1 + i }));
  const capacity = { cpu: '4', memory: '16Gi', pods: '110' };
  const settings = { instanceTypes: [{ name: 'four', capacity, allocatable: capacity, offerings }] };
  return Lab.of([zoned, pool, app('web', ['a']), hpa('web', 12)], { settings });
}

describe('the peak', () => {
  it('does not fit where each workload alone would', async () => {
    const lab = await Lab.of([zoned, app('api', ['a']), app('web', ['b']), hpa('api', 6), keda('web', 6)]);
    expect(lab.ask('headroom', { workload: { name: 'web' } }).workloads[0]?.autoscaler?.fits).toBe(true);
    const answer = peak(lab);
    expect(answer).toMatchObject({ verdict: 'DOES_NOT_FIT', wanted: 12, started: 8, durationSeconds: 7 });
    expect(answer.workloads.find(({ started }) => started < 6)?.limitedBy).toEqual([
      { plugin: 'NodeResourcesFit', message: 'Insufficient cpu', nodes: 2 },
    ]);
  });

  it('wakes what KEDA has put to sleep, and not what an HPA ignores', async () => {
    const lab = await Lab.of([zoned, app('api', []), app('web', []), hpa('api', 3), keda('web', 3), hpa('gone', 3)]);
    expect(counts(peak(lab))).toEqual(['web 3/3']);
    expect(warningCodes(peak(lab))).toContain('SCALE_TARGET_UNKNOWN');
  });

  it('multiplies Deployments up to their maximum, and takes overrides', async () => {
    const [db, dns] = [running(statefulSet('db'), ['a']), app('dns', ['a'], { namespace: 'kube-system' })];
    const lab = await Lab.of([zoned, db, dns, app('api', ['a']), app('web', ['b', 'b']), hpa('web', 3)]);
    expect(counts(peak(lab, { multiplier: 2.5 }))).toEqual(['api 3/3', 'web 3/3']);
    expect(warningCodes(peak(lab, { multiplier: 2.5 }))).toContain('PEAK_ABOVE_MAXIMUM');
    const overrides = [{ workload: { kind: 'StatefulSet', name: 'db' }, replicas: 3 }];
    expect(counts(peak(lab, { multiplier: 2, namespaces: ['kube-system'], overrides }))).toEqual(['db 3/3', 'dns 2/2']);
  });

  it('names a quota', async () => {
    const lab = await Lab.of([zoned, app('web', ['a']), hpa('web', 6), quota('team', { pods: '4' })]);
    expect(peak(lab).workloads).toMatchObject([{ started: 4, limitedBy: [{ plugin: 'ResourceQuota' }] }]);
  });

  it('tells who is preempted, which is no fit for a plan that rests on it', async () => {
    const web = app('web', ['a'], { spec: { priorityClassName: 'high', priority: 10 } });
    const lab = await Lab.of([node('a'), priorityClass('high', 10), web, app('batch', ['a', 'a']), hpa('web', 3)]);
    const answer = peak(lab);
    expect(answer).toMatchObject({ verdict: 'FITS_WITH_PREEMPTION', preemptions: [{ node: 'a' }] });
    expect(counts(answer)).toEqual(['batch 1/2', 'web 3/3']);
    const fits = (scenario) => lab.cluster.fork(() => peakFits(new Session(lab.cluster, lab.host, {}), scenario));
    expect([
      fits({}),
      fits({ overrides: [{ workload: { kind: 'Deployment', namespace: 'default', name: 'web' }, replicas: 2 }] }),
    ]).toEqual([false, true]);
  });

  it('counts what a lost zone displaces', async () => {
    const lab = await Lab.of([zoned, app('api', ['a']), app('web', ['b']), hpa('web', 3)]);
    const answer = peak(lab, { lostZone: 'one' });
    expect(answer).toMatchObject({ verdict: 'FITS', lostNodes: ['a'], durationSeconds: 357 });
    expect(counts(answer)).toEqual(['api 1/1', 'web 3/3']);
    expect(peak(lab, { lostZone: 'one', multiplier: 3 }).fits).toBe(false);
  });

  it('lists the nodes that come, none of them in a lost zone', async () => {
    const lab = await karpenter('100');
    const zones = (request) => peak(lab, request).nodesAdded.map(({ zone }) => zone);
    expect(zones({ lostZone: 'one' })).toEqual(['two', 'two']);
    expect(zones({})).toEqual(['one']);
    expect(peak(lab)).toMatchObject({ verdict: 'FITS_AFTER_SCALE_UP', durationSeconds: 68 });
  });

  it("names a pool's limit", async () => {
    expect(peak(await karpenter('1')).workloads[0]?.autoscalerMessage).toMatch(/limits/);
  });

  it.each([
    [{ namespaces: ['shoop'] }, /"shoop"/],
    [{ lostZone: 'three' }, /"three"; the cluster has the zones one, two/],
    [{ overrides: [{ workload: { name: 'wob' }, replicas: 1 }] }, /"wob"/],
    [{ overrides: [{ workload: { name: 'web' }, replicas: 1e9 }] }, /the limit is/],
  ])('refuses %j', async (request, message) => {
    const lab = await Lab.of([zoned, app('web', ['a'])]);
    expect(() => peak(lab, request)).toThrow(message);
  });
});

import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import type { Change } from '../../../src/engine/contract/changes.js';
import { seeded } from '../../support/arbitrary.js';
import { warningCodes } from '../../support/engine.js';
import { karpenterLab, managed, nodePool } from '../../support/karpenter.js';
import { apart, budget, deployment, pod, type Raw, running, spread, ZONE } from '../../support/objects.js';

const SCRATCH = { volumes: [{ name: 'scratch', emptyDir: {} }] };
const labOf = (objects: (Raw | Raw[])[], limits?: object) =>
  karpenterLab(
    [nodePool('general', { disruption: { budgets: [{ nodes: '50%' }] }, spec: { limits } }), ...objects],
    [],
    {
      solver: true,
    },
  );

describe('consolidate, where Karpenter runs', () => {
  it('adds a flag only for the node that needs it and that Karpenter would remove, unless told not to', async () => {
    const lab = await labOf([
      ['a', 'b', 'c'].map((name) => managed(name, 8)),
      running(deployment('cache', { spec: SCRATCH }), ['a']),
      running(deployment('web'), ['b', 'c']),
    ]);
    const answer = lab.ask('consolidate', {});
    expect(answer).toMatchObject({
      hourlySavings: lab.ask('scaleDown', {}).hourlySavings,
      lostEmptyDirs: ['default/cache-0'],
    });
    expect(answer.command?.match(/drain .*--(delete|force).*/g)).toEqual([
      'drain a --ignore-daemonsets --delete-emptydir-data || exit',
    ]);
    expect(warningCodes(answer)).toContain('DRAIN_FLAGS_ADDED');

    const strict = lab.ask('consolidate', { matchKarpenter: false });
    expect(strict.lostEmptyDirs).toEqual([]);
    const note = strict.warnings.find(({ code }) => code === 'KARPENTER_GOES_FURTHER');
    expect(note?.message).toContain('a (DRAIN_BLOCKED)');
  });

  it("ends within a NodePool's limits, and says where the way there exceeds them", async () => {
    const objects = [['a', 'b'].map((name) => managed(name, 4)), running(deployment('web', { cpu: '3' }), ['a', 'b'])];
    const request = { surviving: ['NODE' as const], pools: ['general'] };
    expect((await labOf(objects, { cpu: '12' })).ask('consolidate', request).nodesAdded).toHaveLength(1);
    expect((await labOf(objects, { cpu: '11' })).ask('consolidate', request).outcome).toBe('CONSTRAINT_UNMET');

    const swap = (await labOf(objects, { cpu: '8' })).ask('consolidate', { pools: ['general'] });
    expect(swap.nodesAdded).toMatchObject([{ instanceType: 'c8' }]);
    const warning = swap.warnings.find(({ code }) => code === 'POOL_LIMIT_REACHED');
    expect(warning?.message).toContain('has 16 of cpu, and its limit is 8');
  });

  it("keeps the request's minimum, which Karpenter would not", async () => {
    const lab = await labOf([['a', 'b', 'c'].map((name) => managed(name, 2)), running(deployment('web'), ['a'])]);
    expect(lab.ask('consolidate', { minNodes: [{ pool: 'general', nodes: 2 }] }).nodesRemoved).toHaveLength(1);
  });

  it('leaves it to Karpenter where that packs tighter than one drain does', async () => {
    const cores = { '0a': 4, '1a': 8, '2b': 4, '3a': 4, '4b': 8, '5b': 4 };
    const lab = await labOf([
      Object.entries(cores).map(([name, size]) => managed(name, size, { zone: name[1] })),
      running(deployment('app-0', { cpu: '900m', replicas: 3, spec: spread('app-0') }), ['4b', '5b', '3a']),
      budget('app-0', { maxUnavailable: 1 }),
      running(deployment('app-1', { cpu: '500m', replicas: 2 }), ['0a', '2b']),
      running(deployment('app-2', { cpu: '900m', replicas: 2, spec: apart('app-2') }), ['2b', '0a']),
    ]);
    const { hourlySavings } = lab.ask('scaleDown', {});
    expect(lab.ask('consolidate', {})).toMatchObject({
      outcome: 'PLANNED',
      leftToKarpenter: true,
      hourlySavings,
      steps: [],
    });
    const own = lab.ask('consolidate', { matchKarpenter: false });
    expect(own.leftToKarpenter).toBe(false);
    expect(own.hourlySavings).toBeLessThan(hourlySavings ?? 0);
  });

  const RULES = [() => ({}), apart, spread, () => ({ nodeSelector: { [ZONE]: 'b' } }), () => SCRATCH];
  const machine = fc.record({ cores: fc.constantFrom(4, 8), zone: fc.constantFrom('a', 'b') });
  const app = fc.record({
    cpu: fc.constantFrom('200m', '500m', '900m', '1500m'),
    rules: fc.constantFrom(...RULES),
    places: fc.uniqueArray(fc.constantFrom('n0', 'n1', 'n2', 'n3', 'n4', 'n5'), { minLength: 2, maxLength: 5 }),
    maxUnavailable: fc.constantFrom(null, null, null, 1, 1, 0),
  });

  it('is never dearer than Karpenter, and its own drains take no workload of two replicas down', async () => {
    const machines = fc.array(machine, { minLength: 6, maxLength: 6 });
    const property = fc.asyncProperty(machines, fc.array(app, { minLength: 2, maxLength: 5 }), async (nodes, apps) => {
      const lab = await labOf([
        nodes.map(({ cores, zone }, i) => managed(`n${i}`, cores, { zone })),
        pod('bare', { on: 'n0' }),
        ...apps.map(({ cpu, rules, places, maxUnavailable }, i) => [
          ...running(deployment(`app-${i}`, { cpu, replicas: places.length, spec: rules(`app-${i}`) }), places),
          ...(maxUnavailable === null ? [] : [budget(`app-${i}`, { maxUnavailable })]),
        ]),
      ]);
      const timing = { podStartupSeconds: 60, podShutdownSeconds: 1 };
      const answer = lab.ask('consolidate', { timing, protectedNodes: ['system'] });
      expect(answer.hourlySavings).toBeGreaterThanOrEqual(lab.ask('scaleDown', { timing }).hourlySavings ?? Infinity);
      if (answer.leftToKarpenter || answer.nodesRemoved.length === 0) return;
      expect(answer.outages.filter(({ name }) => name !== 'bare')).toEqual([]);
      const [changes, flags] = [answer.changes as Change[], { force: true, deleteEmptyDirData: true }];
      const drain = lab.ask('drain', { nodes: answer.nodesRemoved, changes, timing, autoscale: false, ...flags });
      expect(drain).toMatchObject({ outcome: 'COMPLETED', recovered: true });
    });
    await fc.assert(property, seeded(30));
  }, 120_000);
});

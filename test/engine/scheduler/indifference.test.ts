import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { seeded } from '../../support/arbitrary.js';
import { Lab } from '../../support/engine.js';
import { apart, deployment, node, running, ZONE } from '../../support/objects.js';

const drainabilityOfA = (lab: Lab, plain = false) =>
  lab.ask('drainability', { selector: 'kubernetes.io/hostname=a' }, { plain }).nodes[0];

// In each of these, taking the first feasible node would give another answer than the scheduler's choice.
describe('drainability falls back on real choices', () => {
  it('where an earlier replacement can take the only room for a later one', async () => {
    const lab = await Lab.of([
      [node('a', { cpu: '8' }), node('b', { cpu: '1' }), node('c', { cpu: '3' })],
      running(deployment('first', { cpu: '1' }), ['a']),
      running(deployment('second', { cpu: '3' }), ['a']),
    ]);
    expect(drainabilityOfA(lab)).toMatchObject({ outcome: 'COMPLETED', recovered: false });
    expect(drainabilityOfA(lab)).toEqual(drainabilityOfA(lab, true));
  });

  it('where the best node has a dead kubelet', async () => {
    const dead = node('z', {
      cpu: '64',
      memory: '256Gi',
      status: { conditions: [{ type: 'Ready', status: 'Unknown' }] },
    });
    const lab = await Lab.of([
      [node('a'), node('b'), node('c'), dead],
      running(deployment('web', { cpu: '1', memory: '4Gi' }), ['a']),
    ]);
    expect(drainabilityOfA(lab)?.recovered).toBe(false);
  });

  it('where a replacement returns to the cordoned node', async () => {
    const tolerant = deployment('web', { cpu: '1', memory: '4Gi', spec: { tolerations: [{ operator: 'Exists' }] } });
    const lab = await Lab.of([
      [node('a', { cpu: '64', memory: '256Gi' }), node('b'), node('c')],
      running(tolerant, ['a']),
    ]);
    expect(drainabilityOfA(lab)?.recovered).toBe(false);
  });

  it("where one replacement's zone decides whether another fits", async () => {
    const inZone = (zone: string, names: string[], cpu: string) => names.map((name) => node(name, { zone, cpu }));
    const shy = deployment('shy', { spec: { ...apart('early', ZONE), nodeSelector: { [ZONE]: 'z2' } } });
    const lab = await Lab.of([
      [...inZone('z1', ['a', 'b', 'c'], '2'), ...inZone('z2', ['x', 'y', 'z'], '64')],
      running(deployment('early', { cpu: '1' }), ['a']),
      running(shy, ['a']),
    ]);
    expect(drainabilityOfA(lab)?.recovered).toBe(false);
    expect(drainabilityOfA(lab)).toEqual(drainabilityOfA(lab, true));
  });
});

describe('a sweep over nodes of two architectures', () => {
  const ARCH = 'kubernetes.io/arch';
  const taints = [{ key: 'arm', effect: 'NoSchedule' }];
  const rules = fc.constantFrom<object>(
    {},
    { nodeSelector: { [ARCH]: 'amd64' } },
    { tolerations: [{ key: 'arm', operator: 'Exists' }] },
    { nodeSelector: { [ARCH]: 'amd64' }, tolerations: [{ key: 'arm', operator: 'Exists' }] },
  );
  const homes = ['a', 'b', 'c', 'd', 'e', 'f'];
  const apps = fc.array(fc.tuple(rules, fc.constantFrom(...homes)), { minLength: 2, maxLength: 5 });

  it('warns of the same pods as real choices do', async () => {
    const runs = { warned: 0, quiet: 0 };
    await fc.assert(
      fc.asyncProperty(fc.boolean(), apps, async (isTainted, chosen) => {
        const lab = await Lab.of([
          homes.map((name) => node(name, { labels: { [ARCH]: 'amd64' } })),
          node('z', { cpu: '64', memory: '256Gi', labels: { [ARCH]: 'arm64' }, spec: isTainted ? { taints } : {} }),
          ...chosen.map(([spec, home], i) =>
            running(deployment(`app-${i}`, { cpu: '1', memory: '4Gi', spec }), [home]),
          ),
        ]);
        const answer = lab.ask('drainability', {});
        expect(answer).toEqual(lab.ask('drainability', {}, { plain: true }));
        const warned = answer.warnings.filter(({ code }) => code === 'PLATFORM_UNTRIED').length;
        runs.warned += warned;
        runs.quiet += chosen.length - warned;
      }),
      seeded(20),
    );
    expect(Math.min(runs.warned, runs.quiet)).toBeGreaterThan(10);
  });
});

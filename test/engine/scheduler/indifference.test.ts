import { describe, expect, it } from '@jest/globals';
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

import { describe, expect, it } from '@jest/globals';
import { FILTERS } from '../../../src/engine/scheduler/filters/index.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { deployment, node, running } from '../../support/objects.js';
import { licences } from './licences.js';

const filters = [...FILTERS, licences];

const labels = { licensed: 'yes' };
const nodes = [node('a'), node('b'), node('c')];

describe.each([false, true])('a plugin with state (plain: %s)', (plain) => {
  it('reserves for each pod that is bound, and a question leaves none of that behind', async () => {
    const lab = await Lab.of([nodes, running(deployment('old', { labels }), ['a'])]);
    const fit = () =>
      lab.ask('fit', { manifest: manifestOf(deployment('web', { labels, replicas: 3 })) }, { filters, plain });
    const [first] = fit().workloads;
    expect(first).toMatchObject({ placed: 1, message: expect.stringContaining('3 no licence left') });
    expect(fit().workloads).toEqual([first]);
  });

  it('unreserves when a pod of the snapshot goes, and wakes the pod that waited for it', async () => {
    const lab = await Lab.of([nodes, running(deployment('web', { labels }), ['a', 'b'])]);
    const request = { nodes: ['a'], timing: { podStartupSeconds: 7, podShutdownSeconds: 20 } };
    const readyAt = (list: typeof filters | typeof FILTERS) =>
      lab.ask('drain', request, { filters: list, plain }).pods[0]?.replacement?.readyAtSeconds;
    expect([readyAt(FILTERS), readyAt(filters)]).toEqual([7, 27]);
    expect(readyAt([...FILTERS, { ...licences, hintFor: () => null }])).toBeNull();
  });

  it('is not bypassed where headroom fills node after node', async () => {
    const lab = await Lab.of([nodes, running(deployment('web', { labels }), ['a'])]);
    const answer = lab.ask('headroom', { workload: { kind: 'Deployment', name: 'web' } }, { filters, plain });
    expect(JSON.stringify(answer)).toContain('3 no licence left');
  });
});

import { describe, expect, it } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { apart, daemonSet, deployment, job, node, pod, type Raw, running } from '../../support/objects.js';

const labWith = (...objects: (Raw | Raw[])[]) => Lab.of([node('a'), node('b'), ...objects]);
const said = (message: string) => ({ conditions: [{ type: 'PodScheduled', status: 'False', message }] });
const feasibleFor = (lab: Lab, id: string) =>
  lab
    .ask('explain', { pod: id })
    .workloads[0]?.nodes.filter(({ feasible }) => feasible)
    .map(({ name }) => name);

describe('explain', () => {
  it('covers every Pending pod, one entry for each workload', async () => {
    const lab = await labWith(running(deployment('web', { cpu: '5' }), [null, null]), pod('late', { cpu: '1' }));
    expect(lab.ask('explain', {})).toMatchObject({
      verdict: 'DOES_NOT_FIT',
      workloads: [
        { name: 'late', requested: 1, placed: 1, message: null },
        {
          name: 'web',
          requested: 2,
          placed: 0,
          pod: 'default/web-0',
          message: expect.stringContaining('Insufficient'),
        },
      ],
    });
  });

  it('has nothing to say where no pod waits', async () => {
    expect((await labWith()).ask('explain', {})).toMatchObject({ verdict: 'FITS', workloads: [] });
  });

  it('judges a running pod as if it had been evicted', async () => {
    const lab = await labWith(node('c'), running(deployment('web', { cpu: '4', spec: apart('web') }), ['a', 'b']));
    expect(feasibleFor(lab, 'default/web-0')).toEqual(['a', 'c']);
  });

  it("keeps a DaemonSet's pod to its node", async () => {
    expect(feasibleFor(await labWith(running(daemonSet('agent'), ['a', 'b'])), 'default/agent-1')).toEqual(['b']);
  });

  it('judges a pod that has finished', async () => {
    const done = running(job('batch', { workload: { suspend: true } }), ['a'], { status: { phase: 'Succeeded' } });
    expect((await labWith(done)).ask('explain', { pod: 'batch-0' }).workloads).toMatchObject([
      { requested: 1, placed: 1 },
    ]);
  });

  it('warns only where the cluster said something else', async () => {
    const message = (await labWith(pod('web', { cpu: '5' }))).ask('explain', {}).workloads[0]?.message ?? '';
    const differs = async (observed: string) => {
      const { warnings, workloads } = (await labWith(pod('web', { cpu: '5', status: said(observed) }))).ask(
        'explain',
        {},
      );
      expect(workloads[0]?.observedMessage).toBe(observed);
      return warnings.some(({ code }) => code === 'OBSERVED_MESSAGE_DIFFERS');
    };
    expect([await differs(message), await differs('0/1 nodes are available.')]).toEqual([false, true]);
  });

  it('shows the victims of a Pending pod that can preempt', async () => {
    const lab = await Lab.of([
      node('a'),
      pod('low', { on: 'a', cpu: '3' }),
      pod('web', { cpu: '3', spec: { priority: 9 } }),
    ]);
    expect(lab.ask('explain', {})).toMatchObject({
      verdict: 'FITS_WITH_PREEMPTION',
      workloads: [{ preemptions: [{ victims: ['default/low'] }] }],
    });
  });

  it('still reports a Pending pod that a change has let in', async () => {
    const lab = await labWith(pod('web', { spec: { nodeSelector: { gpu: 'true' } } }));
    const { workloads } = lab.ask('explain', { changes: [{ label: { node: 'b', set: { gpu: 'true' } } }] });
    expect(workloads).toMatchObject([{ name: 'web', placements: [{ node: 'b', replicas: 1 }] }]);
  });

  it('refuses a pod or a patch that names nothing', async () => {
    const lab = await labWith(pod('web'));
    expect(() => lab.ask('explain', { pod: 'default/web/x' })).toThrow('The snapshot has no pod "default/web/x"');
    const patches = [{ workload: { name: 'z' }, op: 'remove' as const, path: '/spec/nodeSelector' }];
    expect(() => lab.ask('explain', { patches })).toThrow('patches[0].workload');
  });
});

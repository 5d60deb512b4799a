import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Lab } from '../../support/engine.js';
import { codesOf, fit } from '../../support/hints.js';
import { apart, daemonSet, deployment, node, pod, type Raw, spread } from '../../support/objects.js';

const asking = (resources: object, name = 'app') => ({ name, image: 'app:1', resources });

describe('resources', () => {
  const twoNodes = (...more: (Raw | Raw[])[]) => Lab.of([node('a'), node('b'), ...more]);

  it('sees memory in m although the pod fits', async () => {
    const spec = { containers: [asking({ requests: { memory: '256m' }, limits: { memory: '512m' } })] };
    const { verdict, hints } = fit(await twoNodes(), deployment('web', { spec }));
    expect([verdict, hints[0]?.code]).toEqual(['FITS', 'MEMORY_IN_MILLIBYTES']);
    expect(hints[0]?.fix?.request.patches).toMatchObject([{ value: '256Mi' }, { value: '512Mi' }]);
  });

  it("leaves alone the API server's spelling of 0.1Gi", async () => {
    expect((await twoNodes()).fit(deployment('web', { memory: '107374182400m' })).hints).toEqual([]);
  });

  it('sees a request above every node, and the largest that fits', async () => {
    const { hint } = fit(await twoNodes(), deployment('web', { memory: '20Gi' }));
    expect(hint('REQUEST_EXCEEDS_EVERY_NODE')?.message).toBe(
      'The pod requests 20Gi of memory, and the largest node has 16Gi in all.',
    );
    expect(hint('LARGEST_REQUEST_THAT_FITS')?.message).toBe('The pod fits if it requests no more than 16Gi of memory.');
  });

  it('reads 500 cores as a missing m', async () => {
    const { hint } = fit(await twoNodes(), deployment('web', { cpu: '500' }));
    expect(hint('REQUEST_EXCEEDS_EVERY_NODE')?.fix?.request.patches).toMatchObject([{ value: '500m' }]);
  });

  it('sees a misspelt extended resource', async () => {
    const lab = await Lab.of([node('a', { resources: { 'nvidia.com/gpu': '2' } })]);
    const spec = { containers: [asking({ limits: { 'nvidia.com/gpus': '1' } })] };
    expect(fit(lab, deployment('web', { spec })).mended('RESOURCE_NOT_OFFERED').fits).toBe(true);
  });

  it('sees room that is enough in all but on no one node', async () => {
    const lab = await twoNodes(pod('x', { on: 'a', cpu: '2500m' }), pod('y', { on: 'b', cpu: '3' }));
    const { hint } = fit(lab, deployment('web', { cpu: '2' }));
    expect(hint('ROOM_IS_FRAGMENTED')?.message).toContain('2.5 of cpu free in all, but at most 1.5 on one node');
    expect(hint('LARGEST_REQUEST_THAT_FITS')?.message).toContain('1500m of cpu');
    expect(codesOf(fit(lab, deployment('web', { cpu: '3' })))).toEqual(['LARGEST_REQUEST_THAT_FITS']);
  });

  it.each<[string, object, object, string]>([
    ['two resources', { cpu: '6', memory: '20Gi' }, {}, '4 of cpu and 16Gi of memory'],
    ['a limit alone', { spec: { containers: [asking({ limits: { cpu: '6' } })] } }, {}, '4 of cpu'],
    [
      'an init container',
      { cpu: '1', spec: { initContainers: [asking({ requests: { cpu: '6' } }, 'i')] } },
      {},
      '4 of',
    ],
    ['pod-level resources', { spec: { resources: { requests: { cpu: '6' } } } }, {}, '4 of cpu'],
    ['a sidecar', { cpu: '4' }, { sidecars: [{ containers: [{ name: 'p', requests: { cpu: '1' } }] }] }, '4 of cpu'],
    ['anti-affinity', { replicas: 2, cpu: '5', spec: apart('web') }, {}, '4 of cpu'],
  ])('finds the largest request with %s', async (_, options, request, words) => {
    const { hint } = fit(await twoNodes(), deployment('web', options), request);
    expect(hint('LARGEST_REQUEST_THAT_FITS')?.message).toContain(words);
  });

  it('goes below the sums where a spread constraint asks for that', async () => {
    const lab = await Lab.of([node('a', { zone: 'a', cpu: '16' }), node('b', { zone: 'b', cpu: '2' })]);
    const { hint } = fit(lab, deployment('web', { replicas: 6, cpu: '2', spec: spread('web') }));
    expect(hint('LARGEST_REQUEST_THAT_FITS')?.message).toContain('no more than 666m of cpu');
  });

  it("fits a DaemonSet's request to its fullest node", async () => {
    const { hint } = fit(await twoNodes(pod('x', { on: 'b', cpu: '3500m' })), daemonSet('agent', { cpu: '1' }));
    expect(hint('LARGEST_REQUEST_THAT_FITS')?.message).toContain('500m of cpu');
  });

  it('finds a request than which none larger fits, unless that is under a quarter', async () => {
    const sizes = fc.array(fc.integer({ min: 500, max: 8000 }), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(sizes, fc.integer({ min: 1, max: 9 }), async (cpus, replicas) => {
      const lab = await Lab.of(cpus.map((cpu, i) => node(`n${i}`, { cpu: `${cpu}m` })));
      const { hint } = fit(lab, deployment('web', { replicas, cpu: '9' }));
      const patches = hint('LARGEST_REQUEST_THAT_FITS')?.fix?.request.patches as [{ value: string }] | undefined;
      const value = patches?.[0].value ?? '2249m';
      const millicores = Number.parseInt(value, 10) * (value.endsWith('m') ? 1 : 1000);
      expect(millicores >= 2250).toBe(patches !== undefined);
      expect(lab.fit(deployment('web', { replicas, cpu: `${millicores + 1}m` })).fits).toBe(false);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('never proposes under half of the memory that is asked for', async () => {
    const advice = async (memory: string) => {
      const { hint } = fit(await Lab.of([node('n', { memory })]), deployment('web', { replicas: 2, memory: '512Mi' }));
      return hint('LARGEST_REQUEST_THAT_FITS')?.fix?.description;
    };
    expect(await advice('512Mi')).toContain('256Mi of memory');
    expect(await advice('510Mi')).toBeUndefined();
    expect(await advice('20Mi')).toBeUndefined();
  });
});

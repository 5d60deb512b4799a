import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { seeded } from '../../support/arbitrary.js';
import { claimTemplate, GPU, gpuClass, gpus, ofModel, selecting, slice, usesTemplate } from '../../support/devices.js';
import { Lab, type LabOptions, warningCodes } from '../../support/engine.js';
import { deployment, node, type Raw } from '../../support/objects.js';

const V1_36 = { version: 'v1.36.3' };
const trainer = (replicas: number) => deployment('trainer', { replicas, spec: usesTemplate('wanted') });

/** Asks for nine replicas, on one node. */
async function fit(slices: Raw[], requests: object[], options: LabOptions = {}, constraints?: object[]) {
  const lab = await Lab.of([node('a'), gpuClass(), slices], options);
  const answer = lab.fit([claimTemplate('wanted', requests, constraints), trainer(9)]);
  return { ...answer, why: answer.nodes[0]?.limitedBy[0]?.detail };
}

describe('the search', () => {
  it('finds an allocation exactly where one exists', async () => {
    const models = fc.subarray(['a', 'b', 'c'], { minLength: 1 });
    const wishes = fc.array(fc.record({ models, count: fc.integer({ min: 1, max: 3 }) }), {
      minLength: 1,
      maxLength: 3,
    });
    const stock = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 2, maxLength: 8 });
    const outcomes = new Set<boolean>();
    await fc.assert(
      fc.asyncProperty(stock, wishes, async (devices, wanted) => {
        // Hall's condition: no set of requests asks for more than the devices that any of them accepts.
        const exists = Array.from({ length: 2 ** wanted.length }, (_, mask) =>
          wanted.filter((_it, i) => mask & (1 << i)),
        ).every(
          (some) =>
            some.reduce((sum, { count }) => sum + count, 0) <=
            devices.filter((model) => some.some((it) => it.models.includes(model))).length,
        );
        const listed = devices.map((model, i) => ({ name: `gpu-${i}`, attributes: { model: { string: model } } }));
        const requests = wanted.map(({ models: accepted, count }) => ({
          count,
          ...selecting(`device.attributes["${GPU}"].model in ${JSON.stringify(accepted)}`),
        }));
        expect((await fit([slice('a', listed)], requests)).placed > 0).toBe(exists);
        outcomes.add(exists);
      }),
      seeded(40),
    );
    expect(outcomes.size).toBe(2);
  });

  it('refuses too many equal devices without trying their combinations', async () => {
    const { message } = await fit([slice('a', gpus(30))], [{ count: 15 }, { count: 16 }]);
    expect(message).toContain('1 cannot allocate all claims');
  });

  it('gives up where the devices all differ', async () => {
    const draws = () => ({ consumesCounters: [{ counterSet: 'board', counters: { cores: { value: '1' } } }] });
    const sharedCounters = [{ name: 'board', counters: { cores: { value: '15' } } }];
    const { message, why } = await fit([slice('a', gpus(40, 'a100', draws), { sharedCounters })], [{ count: 16 }]);
    expect([message?.includes('1 timed out trying to allocate devices'), why]).toEqual([
      true,
      'no allocation was found in 20000 steps',
    ]);
  });

  it('says which request found no device, and why', async () => {
    const mixed = [slice('a', [...gpus(3), ...gpus(2, 'l4')])];
    expect((await fit(mixed, [{ count: 2, ...ofModel('a100') }])).why).toBe(
      `request gpu needs 2 devices of class ${GPU}; the node has 5: 1 free, 2 in use, 2 not matching its selectors`,
    );
    expect((await fit(mixed, [{ count: 4 }], {}, [{ matchAttribute: `${GPU}/model` }])).why).toContain(
      `5 free, but too few with the same ${GPU}/model`,
    );
    expect((await fit([slice('b', gpus(1))], [{}])).why).toContain('and the node has none');
  });

  it('takes a selector that it cannot evaluate to be true, and does not say yes', async () => {
    const answer = await fit([slice('a', gpus(9))], [selecting('url("https://a").getHost() == "a"')]);
    expect([answer.verdict, answer.placed]).toEqual(['UNKNOWN', 9]);
    expect(warningCodes(answer)).toContain('RESOURCE_CLAIMS_NOT_MODELLED');
  });
});

describe('by version', () => {
  const pool = (resourceSliceCount: number) => ({ pool: { name: 'a', generation: 1, resourceSliceCount } });

  it('an incomplete pool is used until v1.35', async () => {
    const placed = async (version: string) => (await fit([slice('a', gpus(2), pool(2))], [{}], { version })).placed;
    expect([await placed('v1.34.3'), await placed('v1.35.0')]).toEqual([2, 0]);
  });

  it('an invalid pool is an error until v1.35, and then a reason', async () => {
    const twice = [slice('a', gpus(1), pool(2)), { ...slice('a', gpus(1), pool(2)), metadata: { name: 'again' } }];
    expect((await fit(twice, [{}])).message).toMatch(/plugin: pool a is invalid: duplicate device name a100-0$/);
    expect((await fit(twice, [{}], V1_36)).message).toContain('1 invalid resource pools were encountered');
  });

  it('a first choice scores higher from v1.35', async () => {
    const objects = [node('a'), node('b'), gpuClass(), slice('a', gpus(1, 'l4')), slice('b', gpus(1))];
    const manifest = [claimTemplate('wanted', [[ofModel('a100'), ofModel('l4')]]), trainer(1)];
    const [before, after] = await Promise.all(
      ['v1.34.3', 'v1.35.0'].map(async (version) => (await Lab.of(objects, { version })).fit(manifest)),
    );
    expect([before?.placements[0]?.node, after?.placements[0]?.node]).toEqual(['a', 'b']);
    expect(after?.nodes.map(({ scores }) => scores.find(({ plugin }) => plugin === 'DynamicResources')?.score)).toEqual(
      [174, 200],
    );
  });

  it('a taint needs a toleration in the request, unless its effect is another', async () => {
    const effects = ['NoSchedule', 'NoExecute', 'None'];
    const tainted = [
      slice(
        'a',
        gpus(3, 'a100', (i) => ({ taints: [{ key: 'hot', effect: effects[i] }] })),
      ),
    ];
    expect((await fit(tainted, [{}], V1_36)).placed).toBe(1);
    expect((await fit(tainted, [{ tolerations: [{ key: 'hot', operator: 'Exists' }] }], V1_36)).placed).toBe(3);
  });

  it('partitions draw on the counters of another slice', async () => {
    const draws = (i: number) => ({
      consumesCounters: [{ counterSet: 'board', counters: { memory: { value: i === 0 ? '40Gi' : '20Gi' } } }],
    });
    const sharedCounters = [{ name: 'board', counters: { memory: { value: '60Gi' } } }];
    const counters = { ...slice('a', [], { ...pool(2), sharedCounters }), metadata: { name: 'counters' } };
    const { placed, why } = await fit([counters, slice('a', gpus(4, 'a100', draws), pool(2))], [{}], V1_36);
    expect([placed, why?.endsWith('2 in use, 2 overlapping a partition in use')]).toEqual([2, true]);
  });

  it.each([
    ['9Gi', 2],
    ['1Gi', 5],
    ['33Gi', 0],
    [undefined, 5],
  ])('a shared device serves requests for %s %i times', async (memory, times) => {
    const requestPolicy = { default: '8Gi', validRange: { min: '8Gi', step: '8Gi', max: '32Gi' } };
    const shared = () => ({ allowMultipleAllocations: true, capacity: { memory: { value: '40Gi', requestPolicy } } });
    const { placed } = await fit(
      [slice('a', gpus(1, 'a100', shared))],
      [{ capacity: { requests: { memory } } }],
      V1_36,
    );
    expect(placed).toBe(times);
  });

  it('devices meet a plain request from v1.36, on the nodes that do not list the resource', async () => {
    const objects = [
      node('a'),
      node('b', { resources: { 'nvidia.com/gpu': '1' } }),
      slice('a', gpus(2)),
      slice('b', gpus(4)),
    ];
    const containers = [{ name: 'app', image: 'app:1', resources: { limits: { 'nvidia.com/gpu': '1' } } }];
    const manifest = [
      gpuClass({ extendedResourceName: 'nvidia.com/gpu' }),
      deployment('plain', { replicas: 5, spec: { containers } }),
    ];
    expect((await Lab.of(objects)).fit(manifest).placed).toBe(1);
    const { placed, message } = (await Lab.of(objects, V1_36)).fit(manifest);
    expect([placed, message?.includes('1 Insufficient nvidia.com/gpu, 1 cannot allocate all claims')]).toEqual([
      3,
      true,
    ]);
  });

  it('the layout of v1beta1 is read too', async () => {
    const old = slice(
      'a',
      gpus(2).map(({ name, ...basic }: { name?: string }) => ({ name, basic })),
    );
    const requests = [{ name: 'gpu', deviceClassName: GPU, ...ofModel('a100') }];
    const template = { ...claimTemplate('wanted', []), spec: { spec: { devices: { requests } } } };
    const lab = await Lab.of([node('a'), gpuClass(), old, template], { version: 'v1.33.4' });
    expect(lab.fit(trainer(3)).placed).toBe(2);
  });
});

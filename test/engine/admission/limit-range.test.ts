import { expect, test } from '@jest/globals';
import { applyLimitRangeDefaults, checkLimitRanges } from '../../../src/engine/admission/limit-range.js';
import { afterStep, container, limitRange } from './support.js';

test.each([
  [
    'default and defaultRequest',
    { default: { cpu: '2' }, defaultRequest: { cpu: '1' } },
    container({ cpu: '1' }, { cpu: '2' }),
  ],
  ['default alone', { default: { cpu: '2' } }, container({ cpu: '2' }, { cpu: '2' })],
  ['max and min', { max: { cpu: '3' }, min: { cpu: '1' } }, container({ cpu: '3' }, { cpu: '3' })],
  ['min alone', { min: { cpu: '1' } }, container({ cpu: '1' }, {})],
])('a LimitRange with %s fills in a bare container', async (_, item, filled) => {
  const spec = await afterStep(applyLimitRangeDefaults, { initContainers: [container()] }, [
    limitRange([{ type: 'Container', ...item }]),
  ]);

  expect(spec).toEqual({ containers: [filled], initContainers: [filled] });
});

test('a value that the container states is kept', async () => {
  const range = limitRange([{ type: 'Container', default: { cpu: '2' } }]);

  const spec = await afterStep(applyLimitRangeDefaults, { containers: [container({ cpu: '0' })] }, [range]);

  expect(spec).toEqual({ containers: [container({ cpu: '0' }, { cpu: '2' })] });
});

test.each([
  [
    { type: 'Container', min: { cpu: '100m' } },
    [container({ cpu: '0.05' })],
    'minimum cpu usage per Container is 100m, but request is 50m',
  ],
  [
    { type: 'Container', max: { cpu: '1' } },
    [container({}, { cpu: '2' })],
    'maximum cpu usage per Container is 1, but limit is 2',
  ],
  [
    { type: 'Container', maxLimitRequestRatio: { cpu: '4' } },
    [container({ cpu: '100m' }, { cpu: '1' })],
    'cpu max limit to request ratio per Container is 4, but provided ratio is 10.000000',
  ],
  [{ type: 'Pod', max: { cpu: '1' } }, [container()], 'maximum cpu usage per Pod is 1.  No limit is specified'],
  [
    { type: 'Pod', min: { memory: '128Mi' } },
    [container({ memory: '129e6' })],
    'minimum memory usage per Pod is 128Mi, but request is 129e6',
  ],
  [
    { type: 'Pod', min: { cpu: '1' }, max: { memory: '1Gi' } },
    [container({ cpu: '100m' }, { memory: '1Gi' }), container({ cpu: '100m' }, { memory: '512Mi' })],
    '[minimum cpu usage per Pod is 1, but request is 200m, maximum memory usage per Pod is 1Gi, but limit is 1536Mi]',
  ],
  [{ type: 'Pod', min: { cpu: '1' }, max: { cpu: '1' } }, [container({ cpu: '1' }, { cpu: '1' })], expect.any(Object)],
])('the bounds %j', async (item, containers, outcome) => {
  expect(await afterStep(checkLimitRanges, { containers }, [limitRange([item])])).toEqual(outcome);
});

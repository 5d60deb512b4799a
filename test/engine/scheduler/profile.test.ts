import { expect, test } from '@jest/globals';
import { profilesOf } from '../../../src/engine/scheduler/profile.js';

const profileOf = (profile: object) => profilesOf({ scheduler: { profiles: [profile] } }).standard;
const weightsOf = (plugins: object) =>
  Object.fromEntries(profileOf({ plugins }).scorers.map(({ scorer, weight }) => [scorer.name, weight]));

test('a plugin that is enabled by name has the weight given there, or 1', () => {
  const multiPoint = { enabled: [{ name: 'ImageLocality', weight: 7 }, { name: 'TaintToleration' }] };
  expect(weightsOf({ multiPoint })).toMatchObject({ ImageLocality: 7, TaintToleration: 1, NodeAffinity: 2 });
});

test('an extension point overrides multiPoint', () => {
  const plugins = {
    multiPoint: { enabled: [{ name: 'NodeAffinity', weight: 9 }] },
    score: { disabled: [{ name: '*' }], enabled: [{ name: 'NodeAffinity', weight: 4 }] },
  };
  expect(weightsOf(plugins)).toEqual({ NodeAffinity: 4 });
  expect(profileOf({ plugins }).filters.map(({ name }) => name)).toContain('TaintToleration');
});

test('plugins that are not modelled are named', () => {
  expect(profileOf({ plugins: { multiPoint: { enabled: [{ name: 'Coscheduling' }] } } }).unmodelled).toEqual([
    'Coscheduling',
  ]);
});

test.each([
  [{ scoringStrategy: { type: 'Fullest' } }, 'args.scoringStrategy.type'],
  [{ scoringStrategy: { type: 'RequestedToCapacityRatio' } }, 'needs requestedToCapacityRatio.shape'],
  [{ scoringstrategy: {} }, 'scoringstrategy'],
])('bad arguments are refused: %j', (args, fault) => {
  const read = () => profileOf({ pluginConfig: [{ name: 'NodeResourcesFit', args }] });
  expect(read).toThrow('settings.scheduler.profiles[0].pluginConfig[0].args');
  expect(read).toThrow(fault);
});

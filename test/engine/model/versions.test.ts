import { expect, test } from '@jest/globals';
import { modelledVersion } from '../../../src/engine/model/versions.js';

test.each([
  ['v1.31.4', 'v1.31', true],
  ['v1.32.2-tke.9', 'v1.32', true],
  ['1.35', 'v1.35', true],
  ['v1.22.5', 'v1.31', false],
  ['v1.40.0', 'v1.37', false],
  ['v2.0.0', 'v1.37', false],
  ['unknown', 'v1.37', false],
  [null, 'v1.37', false],
])('%s gets the rules of %s', (version, name, exact) => {
  expect(modelledVersion(version)).toMatchObject({ name, exact });
});

test.each([
  ['v1.33.9', true],
  ['v1.34.1', true],
  ['v1.34.2', false],
  ['v1.34', false],
  ['v1.35.0', false],
])('whether %s names the untolerated taint: %s', (version, expected) => {
  expect(modelledVersion(version).rules.namesUntoleratedTaint).toBe(expected);
});

import { expect, test } from '@jest/globals';
import { MANAGED_UPGRADES } from '../../src/engine/providers/index.js';
import { CLOUDS } from '../../web/src/views/drain/strategies.js';

test("the upgrade form has each cloud's own settings and defaults", () => {
  const ofProviders = Object.entries(MANAGED_UPGRADES).map(([strategy, { defaults, ranges, whenBlocked }]) => {
    const numbers = Object.fromEntries(Object.entries(defaults).filter(([name]) => name in ranges));
    return [strategy, { numbers, endings: [...new Set([defaults.whenBlocked, ...whenBlocked])] }];
  });
  expect(CLOUDS).toEqual(Object.fromEntries(ofProviders));
});

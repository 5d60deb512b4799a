import { expect, test } from '@jest/globals';
import { ALL_PROVIDERS } from '../../src/engine/providers/registry.js';
import { PROVIDERS } from '../../web/src/views/max-pods/providers.js';

test.each(ALL_PROVIDERS)('the calculator offers the modes that $name has', ({ name, modes }) => {
  expect(Object.keys(PROVIDERS[name].modes)).toEqual(modes);
});

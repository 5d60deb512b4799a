import type { ClusterSettings } from '../contract/settings.js';
import { InputError } from '../base/input-error.js';
import { findType } from './find-type.js';
import { checkMode, unknownType } from './max-pods.js';
import { selectorOf } from './pools.js';
import { ALL_PROVIDERS, PROVIDERS } from './registry.js';

/** Refuses settings that have the right shape and still cannot be used. */
export function checkProviderSettings(settings: ClusterSettings): void {
  const { provider, mode } = settings.network ?? {};
  if (provider !== undefined && provider !== 'NONE') checkMode(PROVIDERS[provider], mode, 'network.mode');

  const isKnown = (name: string): boolean => ALL_PROVIDERS.some((table) => findType(table, name, settings) !== null);
  settings.instanceTypes?.forEach(({ name }, index) => {
    if (isKnown(name)) return;
    const message = `No table has the type "${name}", so it needs vcpu and memory`;
    throw InputError.at('INVALID_SETTINGS', `instanceTypes[${index}]`, message);
  });
  settings.nodePools?.forEach((pool, index) => {
    selectorOf(pool, `nodePools[${index}].selector`);
    const type = pool.template?.instanceType;
    if (type === undefined || isKnown(type)) return;
    const { errors } = unknownType(ALL_PROVIDERS, type, `nodePools[${index}].template.instanceType`);
    throw new InputError('INVALID_SETTINGS', errors);
  });
}

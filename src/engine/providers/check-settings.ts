import { InputError } from '../base/input-error.js';
import { providerOfType } from './detect.js';
import { checkMode } from './max-pods.js';
import { selectorOf } from './pools.js';
import type { ProviderContext } from './provider.js';
import { ALL_PROVIDERS, PROVIDERS } from './registry.js';
import { TypeBook } from './type-book.js';
import { unknownType } from './unknown-type.js';

/** Refuses settings that have the right shape and still cannot be used. */
export function checkProviderSettings(context: ProviderContext): void {
  const { network = {}, pricing = {}, instanceTypes = [], nodePools = [] } = context.settings;
  const named = network.provider === undefined || network.provider === 'NONE' ? null : PROVIDERS[network.provider];
  if (named !== null) checkMode(named, network.mode, 'network.mode');
  if (pricing.quotes !== undefined) {
    const reader = named ?? ALL_PROVIDERS.find((provider) => provider.readQuotes !== undefined);
    if (reader?.readQuotes?.(pricing.quotes) === undefined) {
      const message = `No reply of ${reader?.name ?? 'this provider'} can be read; give its prices in instanceTypes`;
      throw InputError.at('INVALID_SETTINGS', 'pricing.quotes', message);
    }
  }

  const own = new TypeBook(null, context);
  const isKnown = (name: string): boolean => own.find(name) !== null || providerOfType(name, context) !== null;
  instanceTypes.forEach(({ name }, index) => {
    if (isKnown(name)) return;
    const message = `No table has the type "${name}", so it needs vcpu and memory, or a capacity`;
    throw InputError.at('INVALID_SETTINGS', `instanceTypes[${index}]`, message);
  });
  nodePools.forEach((pool, index) => {
    const { minNodes = 0, maxNodes = Infinity, template: { instanceType } = {} } = pool;
    selectorOf(pool, `nodePools[${index}].selector`);
    if (minNodes > maxNodes) {
      const message = `${minNodes} is more than the pool's maxNodes of ${maxNodes}`;
      throw InputError.at('INVALID_SETTINGS', `nodePools[${index}].minNodes`, message);
    }
    if (instanceType === undefined || isKnown(instanceType)) return;
    const { errors } = unknownType(ALL_PROVIDERS, instanceType, `nodePools[${index}].template.instanceType`, context);
    throw new InputError('INVALID_SETTINGS', errors);
  });
}

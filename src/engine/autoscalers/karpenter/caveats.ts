import type { Warnings } from '../../model/warnings.js';
import type { Offer } from './offer.js';

/** Warns of what is not known of the machines of a pool that an answer rests on. */
export function warnAboutOffer(warnings: Warnings, offer: Offer): void {
  const { pool, cloud, rules, machines } = offer;
  const { kind = 'node class', name = '' } = pool.template.nodeClassRef ?? {};
  if (machines.size === 0) {
    const message = `No instance type is known for the NodePool ${pool.name}. Give them in the cluster's settings.`;
    warnings.add('INSTANCE_TYPES_UNKNOWN', pool.name, message, 'ERROR');
  } else if (cloud !== undefined && rules === undefined) {
    const message = `The snapshot lacks the ${kind} ${name}. New nodes get the provider's defaults, in the zones of the present ones.`;
    warnings.add('NODE_CLASS_UNKNOWN', name, message);
  }
  for (const key of pool.requirements.keys()) if (offer.isUnknown(key)) warnAboutLabel(warnings, key);
}

export function warnAboutLabel(warnings: Warnings, key: string): void {
  const message = `The catalogue does not say which types have which ${key}. A requirement on it is taken to be met by all.`;
  warnings.add('INSTANCE_LABEL_UNKNOWN', key, message);
}

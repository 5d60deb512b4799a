import type { InstanceType } from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { Provider } from './provider.js';
import { amendType } from './type-table.js';

export type TypeSource = Pick<Provider, 'instanceTypes' | 'guessType'>;

/** A type from the provider's table, or else from its name, as the cluster's settings amend it. */
export function findType(source: TypeSource | null, name: string, settings: ClusterSettings): InstanceType | null {
  const known = source?.instanceTypes().get(name) ?? source?.guessType(name) ?? null;
  const entry = settings.instanceTypes?.find((type) => type.name === name);
  return amendType(known, entry);
}

import { InputError } from '../base/input-error.js';
import type { Provider, ProviderContext } from './provider.js';

export function unknownType(
  providers: readonly Provider[],
  name: string,
  path: string,
  { tables }: ProviderContext,
): InputError {
  const names = providers.flatMap((provider) => [...tables(provider.name).types.keys()]);
  const meant = names.find((known) => known.toLowerCase() === name.trim().toLowerCase());
  const advice = meant === undefined ? "add it to instanceTypes in the cluster's settings" : `did you mean ${meant}?`;
  return InputError.at('INSTANCE_TYPE_NOT_FOUND', path, `The instance type "${name}" is not known; ${advice}`);
}

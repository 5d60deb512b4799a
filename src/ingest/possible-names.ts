import { InputError } from '../engine/base/input-error.js';
import type { Kind, KubeObject } from '../engine/kubernetes/index.js';
import { isDnsLabel, isPathSegment, isSubdomain } from '../engine/kubernetes/names.js';
import { quoted } from './reduce/scalars.js';

/** The kinds whose names the API server holds to something other than a subdomain. */
const NAME_RULES: Partial<Record<Kind, (name: string) => boolean>> = {
  Namespace: isDnsLabel,
  CSIDriver: (name) => isSubdomain(name.toLowerCase()),
  PodDisruptionBudget: isPathSegment,
};

/** No cluster gave a dump that has such a name, and in a command or a report it could pass for something else. */
export function refuseImpossibleNames({ kind, metadata: { name, namespace } }: KubeObject, place: () => string): void {
  const refusal = (field: string, value: string): InputError =>
    InputError.at(
      'INVALID_OBJECT',
      `${place()}.metadata.${field}`,
      `Kubernetes would refuse ${quoted(value)} as a name`,
    );
  if (!(NAME_RULES[kind] ?? isSubdomain)(name)) throw refusal('name', name);
  if (namespace !== undefined && !isDnsLabel(namespace)) throw refusal('namespace', namespace);
}

import type { Warning } from '../contract/common.js';
import type { InstanceType } from '../contract/providers.js';
import { GIB } from './instance-type.js';
import type { TypedBlueprint } from './type-model.js';

/** What is in doubt about the size of a new node of the type. */
export function caveatOfType(type: InstanceType, basis: TypedBlueprint['basis']): Warning | null {
  if (basis === 'NODES' || basis === 'SETTINGS') return null;
  const subject = type.name;
  if (type.origin === 'NAME') {
    const message = `No table has ${subject}. Going by its name, it is taken to have ${type.vcpu} vCPU, ${type.memory / GIB} GiB and no GPU. Check the spelling, or add it to instanceTypes in the cluster's settings.`;
    return { code: 'INSTANCE_TYPE_GUESSED', severity: 'WARNING', subject, message };
  }
  const message =
    basis === 'NOMINAL'
      ? `No provider is known, so nothing of ${subject} is taken to be reserved for the system.`
      : `The memory of a new ${subject} is an estimate from its nominal size, and can be a few percent off.`;
  return { code: 'NODE_SIZE_ESTIMATED', severity: basis === 'NOMINAL' ? 'WARNING' : 'INFO', subject, message };
}

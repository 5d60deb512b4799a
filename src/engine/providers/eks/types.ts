import type { InstanceType } from '../../contract/providers.js';
import type { TypeSource } from '../find-type.js';
import { parseTypeTable } from '../type-table.js';
import { EKS_TYPE_TABLE } from './instance-types.js';

interface Table {
  readonly types: ReadonlyMap<string, InstanceType>;
  readonly onXen: ReadonlySet<string>;
}

let table: Table | undefined;

function readTable(): Table {
  const rows = parseTypeTable(EKS_TYPE_TABLE);
  return {
    types: new Map(rows.map(({ type }) => [type.name, type])),
    onXen: new Set(rows.filter(({ traits }) => traits.includes('xen')).map(({ type }) => type.name)),
  };
}

/** Only Nitro and bare metal can attach a prefix to an ENI. */
export function supportsPrefixes({ name }: InstanceType): boolean {
  return !(table ??= readTable()).onXen.has(name);
}

export const eksTypes: TypeSource = {
  instanceTypes: () => (table ??= readTable()).types,
  guessType: () => null,
};

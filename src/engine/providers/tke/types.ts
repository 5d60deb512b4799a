import type { InstanceType } from '../../contract/providers.js';
import type { TypeSource } from '../find-type.js';
import { GIB, parseTypeTable, plainType } from '../type-table.js';
import { TKE_TYPE_TABLE } from './instance-types.js';

const TYPE_NAME = /^[A-Z][A-Za-z\d]*\.(?<times>[1-9]\d{0,2})?(?<size>SMALL|MEDIUM|X?LARGE)(?<memory>[1-9]\d{0,4})$/;
const VCPUS: Readonly<Record<string, number>> = { SMALL: 1, MEDIUM: 2, LARGE: 4, XLARGE: 4 };

let table: ReadonlyMap<string, InstanceType> | undefined;

export const tkeTypes: TypeSource = {
  instanceTypes() {
    return (table ??= new Map(parseTypeTable(TKE_TYPE_TABLE).map(({ type }) => [type.name, type])));
  },

  /** SA5.2XLARGE16 has 2 × 4 vCPUs and 16 GiB. A few names, mostly of GPU types, break this rule. */
  guessType(name) {
    const { times = '1', size = '', memory } = TYPE_NAME.exec(name)?.groups ?? {};
    const vcpus = VCPUS[size];
    return vcpus === undefined ? null : plainType(name, Number(times) * vcpus, Number(memory) * GIB, 'NAME');
  },
};

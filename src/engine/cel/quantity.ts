import { parseQuantity } from '../base/quantity.js';
import { CelFailure } from './values.js';

const ONE = 1000n;
const INT64_LIMIT = 2n ** 63n;

export class Quantity {
  constructor(readonly thousandths: bigint) {}

  static parse(text: string): Quantity {
    const thousandths = parseQuantity(text);
    if (thousandths !== null) return new Quantity(thousandths);
    const pattern = '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$';
    throw new CelFailure('ERROR', `quantities must match the regular expression '${pattern}'`);
  }
}

const signOf = (value: bigint): bigint => BigInt(value > 0n) - BigInt(value < 0n);

function isInteger({ thousandths }: Quantity): boolean {
  return thousandths % ONE === 0n && thousandths >= -INT64_LIMIT * ONE && thousandths < INT64_LIMIT * ONE;
}

/** By signature. Mirrors k8s.io/apiserver/pkg/cel/library/quantity.go. */
export const QUANTITY_FUNCTIONS = {
  'quantity(string): Quantity': (text: string) => Quantity.parse(text),
  'isQuantity(string): bool': (text: string) => parseQuantity(text) !== null,
  'sign(Quantity): int': (a: Quantity) => signOf(a.thousandths),
  'Quantity.compareTo(Quantity): int': (a: Quantity, b: Quantity) => signOf(a.thousandths - b.thousandths),
  'Quantity.isLessThan(Quantity): bool': (a: Quantity, b: Quantity) => a.thousandths < b.thousandths,
  'Quantity.isGreaterThan(Quantity): bool': (a: Quantity, b: Quantity) => a.thousandths > b.thousandths,
  'Quantity.add(Quantity): Quantity': (a: Quantity, b: Quantity) => new Quantity(a.thousandths + b.thousandths),
  'Quantity.add(int): Quantity': (a: Quantity, b: bigint) => new Quantity(a.thousandths + b * ONE),
  'Quantity.sub(Quantity): Quantity': (a: Quantity, b: Quantity) => new Quantity(a.thousandths - b.thousandths),
  'Quantity.sub(int): Quantity': (a: Quantity, b: bigint) => new Quantity(a.thousandths - b * ONE),
  'Quantity.isInteger(): bool': isInteger,
  'Quantity.asApproximateFloat(): double': (a: Quantity) => Number(a.thousandths) / Number(ONE),
  'Quantity.asInteger(): int': (a: Quantity) => {
    if (!isInteger(a)) throw new CelFailure('ERROR', 'cannot convert value to integer');
    return a.thousandths / ONE;
  },
};

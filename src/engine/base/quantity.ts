const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|[eE]([+-]?\d+)|([numkMGTPE]))?$/;
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const LARGEST_BINARY = (2n ** 63n - 1n) * 1000n;
/** Far beyond any real quantity, and small enough that no exponent can exhaust memory. */
const LARGEST_EXPONENT = 400;
/** Sums and products of amounts up to this stay finite as floating-point numbers. */
const LARGEST = 10n ** 63n;

/** Nearly every real quantity is a few digits and one of these, which takes no powers and meets no limit. */
const USUAL = /^(\d{1,9})(m|Ki|Mi|Gi|)$/;
const THOUSANDTHS = { m: 1n, '': 1000n, Ki: 1000n << 10n, Mi: 1000n << 20n, Gi: 1000n << 30n };

export type QuantityFormat = 'binary' | 'decimal' | 'exponent';

/** A quantity in thousandths, rounded up as the API server does on entry; null if it is not a quantity. */
export function parseQuantity(text: string): bigint | null {
  const usual = USUAL.exec(text);
  if (usual) return BigInt(Number(usual[1])) * THOUSANDTHS[usual[2] as keyof typeof THOUSANDTHS];
  const [, sign, whole = '', fraction = '', binary, exponent, decimal] = QUANTITY.exec(text) ?? [];
  if (whole + fraction === '' || text.length > LARGEST_EXPONENT) return null;

  const suffixPower = decimal === undefined ? Number(exponent ?? 0) : (DECIMAL_SUFFIXES.indexOf(decimal) - 3) * 3;
  if (suffixPower > LARGEST_EXPONENT) return null;
  const power = Math.max(suffixPower, -2 * LARGEST_EXPONENT) + 3 - fraction.length;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary ?? ''));
  let size = power >= 0 ? digits * 10n ** BigInt(power) : divideUp(digits, 10n ** BigInt(-power));
  if (binary !== undefined && size > LARGEST_BINARY) size = LARGEST_BINARY;
  if (size > LARGEST) return null;
  return sign === '-' ? -size : size;
}

/** Thousandths of a quantity that has already been validated. An absent one is zero. */
export function milli(text: string | undefined): bigint {
  const value = text === undefined ? 0n : parseQuantity(text);
  if (value === null) throw new Error(`"${String(text)}" is not a quantity`);
  return value;
}

export function divideUp(dividend: bigint, divisor: bigint): bigint {
  return (dividend + divisor - 1n) / divisor;
}

export function formatOf(text: string): QuantityFormat {
  if (text.endsWith('i')) return 'binary';
  return /[eE][+-]?\d+$/.test(text) ? 'exponent' : 'decimal';
}

/** The canonical spelling, which is the one in the API server's messages. */
export function formatQuantity(thousandths: bigint, format: QuantityFormat): string {
  if (thousandths === 0n) return '0';
  if (format === 'binary' && thousandths % 1000n === 0n && (thousandths >= 1_024_000n || thousandths <= -1_024_000n)) {
    const [digits, steps] = factorOut(thousandths / 1000n, 1024n, BINARY_SUFFIXES.length - 1);
    return `${digits}${BINARY_SUFFIXES[steps] ?? ''}`;
  }
  const [digits, steps] = factorOut(thousandths, 1000n, 7);
  if (format === 'exponent') return steps === 1 ? String(digits) : `${digits}e${steps * 3 - 3}`;
  return `${digits}${DECIMAL_SUFFIXES[steps + 2] ?? ''}`;
}

export function canonicalQuantity(text: string): string {
  return formatQuantity(milli(text), formatOf(text));
}

function factorOut(value: bigint, base: bigint, mostSteps: number): [digits: bigint, steps: number] {
  let steps = 0;
  for (; steps < mostSteps && value % base === 0n; steps++) value /= base;
  return [value, steps];
}

const UNITS: Readonly<Record<string, number>> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 3.6e6 };
const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/g;

/** A duration as Go spells it, such as `1h30m`, in milliseconds; null if it is not one, or is negative. */
export function parseGoDuration(text: string): number | null {
  if (text === '0') return 0;
  if (text === '' || text.replace(PART, '') !== '') return null;
  return [...text.matchAll(PART)].reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNITS[unit] ?? 0), 0);
}

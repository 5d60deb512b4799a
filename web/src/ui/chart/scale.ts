const STEPS = [1, 2, 2.5, 5, 10];
const MOST_TICKS = 4;

/** Round figures from 0 up to `highest` or just above. Bytes are round in their binary unit, and counts are whole. */
export function ticksUpTo(highest: number, unit: 'BYTE' | 'INTEGER' | 'CORE' = 'CORE'): number[] {
  if (highest <= 0) return [0, 1];
  const base = unit === 'BYTE' ? 1024 ** Math.floor(Math.log2(Math.max(highest, 1)) / 10) : 1;
  const least = Math.max(highest / base / MOST_TICKS, unit === 'INTEGER' ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const fits = (step: number): boolean => step >= least && (unit !== 'INTEGER' || Number.isInteger(step));
  const step = (STEPS.map((each) => each * power).find(fits) ?? 10 * power) * base;
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

/** An SVG path through the points, which breaks off where one is missing. A lone point is a dot. */
export function pathThrough(points: readonly (readonly [x: number, y: number] | null)[]): string {
  return points
    .map((point, i) => (point ? (points[i - 1] ? `L${point.join(' ')}` : `M${point.join(' ')}h0`) : ''))
    .join('');
}

export function nearestIndex(values: readonly number[], wanted: number): number {
  const distances = values.map((value) => Math.abs(value - wanted));
  return distances.indexOf(Math.min(...distances));
}

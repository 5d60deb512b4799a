/** A number as it is, or a percentage of `total`. Mirrors apimachinery's pkg/util/intstr/intstr.go. */
export function scaled(value: number | string, total: number, round: (fraction: number) => number): number {
  if (typeof value === 'number') return value;
  return value.endsWith('%') ? round((Number.parseInt(value, 10) * total) / 100) : Number(value);
}

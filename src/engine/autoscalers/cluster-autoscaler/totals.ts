// The bounds on what the whole cluster may have. Mirrors cluster-autoscaler/core/scaleup/resource/manager.go.
import { milli } from '../../base/quantity.js';
import type { Labels, ResourceList } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { Flags } from '../flags.js';

export const GPU = 'nvidia.com/gpu';
const GIB = 2 ** 30;

export interface Range {
  readonly min: number;
  readonly max: number;
}

export interface Machine {
  readonly labels: Labels;
  readonly capacity: ResourceList;
}

/** A maximum of 0 is no bound. */
export interface Total extends Range {
  /** As the program's messages name it. */
  readonly resource: string;
  /** The flag up to its range, such as `--gpu-total=nvidia-l4:`. */
  readonly prefix: string;
  readonly amountIn: (machine: Machine) => number;
}

export function parseRange(text: string): Range | null {
  const [, min = NaN, max = NaN] = /^(\d+):(\d+)$/.exec(text)?.map(Number) ?? [];
  return min <= max ? { min, max } : null;
}

export const flagOf = ({ prefix, min, max }: Total): string => `${prefix}${min}:${max}`;

const whole = (capacity: ResourceList, name: string): number => Math.ceil(Number(milli(capacity[name])) / 1000);

/** In whole cores, GiB and GPUs. `gpuLabel` gives a node's type of GPU, on a cloud where `--gpu-total` works. */
export function totalsOf(flags: Flags, gpuLabel: string | undefined): Total[] {
  const total = (resource: string, flag: string, max: number, amountIn: Total['amountIn']): Total => ({
    ...flags.value(flag, { min: 0, max }, 'MIN:MAX', parseRange),
    resource,
    prefix: `--${flag}=`,
    amountIn,
  });
  return [
    total('cpu', 'cores-total', 320_000, ({ capacity }) => whole(capacity, 'cpu')),
    total('memory', 'memory-total', 6_400_000, ({ capacity }) => Number(milli(capacity['memory']) / 1000n) / GIB),
    ...(gpuLabel === undefined ? [] : gpuTotals(flags, gpuLabel)),
  ];
}

/** The last flag for a type counts. */
function gpuTotals(flags: Flags, gpuLabel: string): Iterable<Total> {
  const byType = new Map<string, Total>();
  for (const text of flags.all('gpu-total')) {
    const [, type = '', bounds = ''] = /^([^:]+):(.*)$/.exec(text) ?? [];
    const range = parseRange(bounds);
    const amountIn = ({ labels, capacity }: Machine): number =>
      labelOf(labels, gpuLabel) === type ? whole(capacity, GPU) : 0;
    if (range === null) flags.warn(`--gpu-total=${text}`, 'is not TYPE:MIN:MAX, and is left out');
    else byType.set(type, { ...range, resource: type, prefix: `--gpu-total=${type}:`, amountIn });
  }
  return byType.values();
}

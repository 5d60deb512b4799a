import fc from 'fast-check';
import type { Series } from '../../../src/engine/forecast/series.js';

/** Standard normal draws, by the Box-Muller transform. */
export function normals(seed: number, count: number): number[] {
  const uniform = fc.noBias(fc.integer({ min: 1, max: 2 ** 30 })).map((it) => it / 2 ** 30);
  const pairs = fc.sample(fc.tuple(uniform, uniform), { seed, numRuns: count });
  return pairs.map(([a, b]) => Math.sqrt(-2 * Math.log(a)) * Math.cos(2 * Math.PI * b));
}

export interface Recipe {
  days?: number;
  growth?: number;
  /** How much higher two days of each week are. */
  swing?: number;
  noise?: number;
  walk?: number;
  seed?: number;
}

/** Demand from day 0 on, which starts at 100. */
export function synthetic({ days = 56, growth = 0, swing = 0, noise = 0, walk = 0, seed = 1 }: Recipe): Series {
  const draws = normals(seed, 2 * days);
  let drift = 0;
  return Array.from({ length: days }, (_, day) => {
    drift += walk * draws[2 * day];
    const cycle = day % 7 === 2 || day % 7 === 3 ? swing : 0;
    return { day, value: 100 + growth * day + cycle + drift + noise * draws[2 * day + 1] };
  });
}

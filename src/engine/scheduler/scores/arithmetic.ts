import type { ScoreShape } from '../framework/arguments.js';
import { MAX_SCORE } from '../framework/plugin.js';

const LARGEST_EXACT = Number.MAX_SAFE_INTEGER / MAX_SCORE;

/** `part · 100 div whole`, exact also where the product passes 2^53. */
export function percent(part: number, whole: number): number {
  if (whole <= LARGEST_EXACT) return Math.floor((part * MAX_SCORE) / whole);
  return Number((BigInt(part) * BigInt(MAX_SCORE)) / BigInt(whole));
}

export type ResourceScore = (requested: number, allocatable: number) => number;

export const mostAllocated: ResourceScore = (requested, allocatable) =>
  percent(Math.min(requested, allocatable), allocatable);

/** A broken line through the configured points, whose scores run from 0 to 10. */
export function alongShape(points: ScoreShape): ResourceScore {
  const scale = MAX_SCORE / 10;
  return (requested, allocatable) => {
    const used = mostAllocated(requested, allocatable);
    const right = points.find(({ utilization }) => used <= utilization);
    const left = points.findLast(({ utilization }) => utilization < used);
    if (left === undefined || right === undefined) return ((left ?? right)?.score ?? 0) * scale;
    const rise = (right.score - left.score) * scale * (used - left.utilization);
    return left.score * scale + Math.trunc(rise / (right.utilization - left.utilization));
  };
}

export function highest(values: readonly number[]): number {
  let max = -Infinity;
  for (const value of values) if (value > max) max = value;
  return max;
}

export function lowest(values: readonly number[]): number {
  let min = Infinity;
  for (const value of values) if (value < min) min = value;
  return min;
}

/** Scales raw scores so that the highest is 100; all are 0 if it is 0. */
export function relativeToHighest(raws: readonly number[]): number[] {
  const max = highest(raws);
  return raws.map((raw) => (max === 0 ? 0 : percent(raw, max)));
}

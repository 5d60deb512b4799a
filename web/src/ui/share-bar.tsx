import type { JSX } from 'preact';
import { number } from '../lib/format.js';
import type { Tone } from './parts.js';

export interface Share {
  label: string;
  tone: Tone | 'info';
  amount: number;
}

/** Up to this many units are drawn one by one, so that they can be counted. */
const MOST_CELLS = 64;

interface Props {
  shares: readonly Share[];
  /** The amount that fills the width, where several bars are to be compared. */
  scale?: number;
  /** Draws shares, and never units: for bars that stand together and have no scale in common. */
  isSolid?: boolean;
}

/** Whole things, by their state. */
export function ShareBar({ shares, scale, isSolid = false }: Props): JSX.Element {
  const drawn = shares.filter(({ amount }) => amount > 0);
  const total = drawn.reduce((sum, { amount }) => sum + amount, 0);
  const full = Math.max(scale ?? total, 1);
  const words = drawn.map(({ label, amount }) => `${label}: ${number(amount)}`).join(', ');
  return (
    <div class="share-bar" role="img" aria-label={words || 'None'} style={{ width: `${(total / full) * 100}%` }}>
      {drawn.flatMap(({ label, tone, amount }) => {
        const pieces =
          !isSolid && full <= MOST_CELLS && Number.isInteger(amount) ? Array<number>(amount).fill(1) : [amount];
        return pieces.map((size, i) => (
          <span key={`${label} ${i}`} class={tone} title={`${label}: ${number(amount)}`} style={{ flexGrow: size }} />
        ));
      })}
    </div>
  );
}

export function ShareLegend({ shares }: { shares: readonly Omit<Share, 'amount'>[] }): JSX.Element {
  return (
    <ul class="legend">
      {shares.map(({ label, tone }) => (
        <li key={label}>
          <span class={`swatch ${tone}`} />
          {label}
        </li>
      ))}
    </ul>
  );
}

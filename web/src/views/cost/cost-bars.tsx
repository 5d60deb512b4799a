import type { JSX } from 'preact';
import { groupBy, sumOf } from '../../../../src/engine/base/collections.js';
import { money } from '../../../../src/engine/base/words.js';
import type { CostRow } from '../../../../src/engine/contract/cost.js';
import { HOURS_PER_MONTH } from '../../../../src/engine/cost/money.js';
import { percent, plural } from '../../lib/format.js';
import { ShortList } from '../../ui/parts.js';

const FIRST_BARS = 12;

interface Bar {
  name: string;
  /** By the hour, on the nodes that have a price. */
  requested: number;
  idle: number;
  unpricedNodes: number;
}

const totalOf = ({ requested, idle }: Bar): number => requested + idle;

function barOf(name: string, rows: readonly CostRow[]): Bar {
  const sum = (wanted: CostRow['part']): number =>
    sumOf(rows, (row) => (row.part === wanted ? row.knownHourlyCost : 0));
  const unpricedNodes = Math.max(...rows.map((row) => row.unpricedNodes));
  return { name, requested: sum('REQUESTED'), idle: sum('IDLE'), unpricedNodes };
}

/** The dearest first. Among groups of pods, what is idle belongs to none, and stands apart at the top. */
function barsOf(rows: readonly CostRow[], noun: string): Bar[] {
  const idle = rows.filter(({ part }) => part === 'IDLE');
  const isOfPods = rows.some(({ group }) => group !== null) && idle.every(({ group }) => group === null);
  const grouped = groupBy(isOfPods ? rows.filter(({ part }) => part !== 'IDLE') : rows, ({ group }) => group);
  const bars = [...grouped]
    .map(([group, own]) => barOf(group ?? `No ${noun}`, own))
    .sort((a, b) => totalOf(b) - totalOf(a));
  return isOfPods && idle.length > 0 ? [barOf('Idle: no pod requests it', idle), ...bars] : bars;
}

export function CostBars({ rows, noun }: { rows: readonly CostRow[]; noun: string }): JSX.Element {
  const bars = barsOf(rows, noun);
  const longest = bars.reduce((most, bar) => Math.max(most, totalOf(bar)), 0) || 1;
  const whole = sumOf(bars, totalOf) || 1;
  const monthly = (hourly: number): string =>
    money(hourly * HOURS_PER_MONTH, 2, rows.find(({ currency }) => currency)?.currency);
  const noteOn = (bar: Bar): string => {
    if (bar.unpricedNodes > 0) return `${plural(bar.unpricedNodes, 'node')} without a price`;
    const idleShare = bar.requested > 0 && bar.idle > 0 ? ` · ${percent(bar.idle / totalOf(bar))} idle` : '';
    return `${percent(totalOf(bar) / whole)} of ${rows.some((row) => row.unpricedNodes > 0) ? 'the known cost' : 'all'}${idleShare}`;
  };
  return (
    <div class="stack tight cost-bars">
      <ShortList items={bars} first={FIRST_BARS}>
        {(bar) => (
          <div class="cost-bar">
            <span>
              <strong>{bar.name}</strong> <span class="muted small">{noteOn(bar)}</span>
            </span>
            <span class="figure">
              {bar.unpricedNodes === 0
                ? monthly(totalOf(bar))
                : totalOf(bar) > 0
                  ? `At least ${monthly(totalOf(bar))}`
                  : 'Unknown'}
            </span>
            <span class="cost-track">
              {(['requested', 'idle'] as const).map(
                (part) =>
                  bar[part] > 0 && (
                    <span
                      key={part}
                      class={`cost-${part}`}
                      title={`${monthly(bar[part])} ${part}`}
                      style={{ width: `${(100 * bar[part]) / longest}%` }}
                    />
                  ),
              )}
            </span>
          </div>
        )}
      </ShortList>
      <ul class="legend">
        <li>
          <span class="swatch cost-requested" />
          Requested by pods
        </li>
        <li>
          <span class="swatch cost-idle" />
          Idle, with what the kubelet reserves
        </li>
      </ul>
    </div>
  );
}

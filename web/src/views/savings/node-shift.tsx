import type { JSX } from 'preact';
import { groupBy } from '../../../../src/engine/base/collections.js';
import { number, percent, plural } from '../../lib/format.js';
import { Card, Stat } from '../../ui/parts.js';
import { HOURS_A_MONTH, type Money } from './money.js';

type Fate = 'stays' | 'goes' | 'comes';

export interface ShiftedNode {
  name: string;
  /** A new node's name is made up, so this stands for it. */
  instanceType?: string | null;
  fate: Fate;
  hourlyPrice: number | null;
}

const FATES: Readonly<Record<Fate, string>> = { stays: 'Stays', goes: 'Goes', comes: 'New' };
/** Beyond this a node's own block would be too thin to see. */
const MOST_BLOCKS = 60;
const BOUND_PRECISION = 0.001;

interface Scale {
  weightOf: (nodes: readonly ShiftedNode[]) => number;
  inWords: (weight: number) => string;
  /** The weight of the longer bar. */
  full: number;
}

function Bar({ label, nodes, scale }: { label: string; nodes: ShiftedNode[]; scale: Scale }): JSX.Element {
  const isCrowded = nodes.length > MOST_BLOCKS;
  const blocks = [...groupBy(nodes, ({ fate, name }) => (isCrowded ? fate : name)).values()];
  return (
    <li aria-label={label}>
      <div>
        <strong>{label}</strong>
        <span class="muted small">{plural(nodes.length, 'node')}</span>
      </div>
      <div class="blocks">
        {blocks.map((alike) => {
          const [{ name, fate, instanceType }] = alike as [ShiftedNode];
          const text = isCrowded ? plural(alike.length, 'node') : (instanceType ?? name);
          const weight = scale.weightOf(alike);
          return (
            <span
              key={name}
              class={`block node-name ${fate}`}
              style={{ width: `${(weight / scale.full) * 100}%` }}
              title={`${FATES[fate]}: ${text}, ${scale.inWords(weight)}`}
            >
              <bdi>{text}</bdi>
            </span>
          );
        })}
      </div>
    </li>
  );
}

interface Props {
  nodes: ShiftedNode[];
  costs: { hourlyCostBefore: number | null; hourlyCostAfter: number | null; hourlySavings: number | null };
  /** What no plan can beat, in money or else in nodes. */
  bound?: { hourlyCost: number | null; nodes: number | null };
  money: Money;
}

function Figures({
  costs,
  money,
  before,
  after,
}: Pick<Props, 'costs' | 'money'> & { before: number; after: number }): JSX.Element {
  const { hourlyCostBefore, hourlyCostAfter, hourlySavings: saving } = costs;
  return (
    <div class="stats shift-figures">
      <Stat label="Nodes" value={`${number(before)} → ${number(after)}`} />
      <Stat label="Cost an hour, after" value={hourlyCostAfter === null ? 'Unknown' : money(hourlyCostAfter)}>
        <span class="muted">
          {hourlyCostBefore === null ? 'Not every node has a price' : `Now ${money(hourlyCostBefore)}`}
        </span>
      </Stat>
      {saving !== null && (
        <Stat
          label={saving < 0 ? 'Extra cost a month' : 'Saving a month'}
          value={money(Math.abs(saving) * HOURS_A_MONTH)}
        >
          {!!hourlyCostBefore && (
            <span class="muted">{percent(Math.abs(saving) / hourlyCostBefore)} of today's cost</span>
          )}
        </Stat>
      )}
    </div>
  );
}

/** The nodes before and after, each as wide as its price. Where a price is unknown, all are equally wide. */
export function NodeShift({ nodes, costs, bound, money }: Props): JSX.Element {
  const withFate = (fate: Fate): ShiftedNode[] => nodes.filter((node) => node.fate === fate);
  const [before, after] = [
    [...withFate('stays'), ...withFate('goes')],
    [...withFate('stays'), ...withFate('comes')],
  ];
  const isPriced = nodes.every(({ hourlyPrice }) => hourlyPrice !== null) && !!costs.hourlyCostBefore;
  const weightOf: Scale['weightOf'] = (some) =>
    some.reduce((sum, { hourlyPrice }) => sum + (isPriced ? (hourlyPrice ?? 0) : 1), 0);
  const inWords: Scale['inWords'] = (weight) => (isPriced ? `${money(weight)} an hour` : plural(weight, 'node'));
  const scale = { weightOf, inWords, full: Math.max(weightOf(before), weightOf(after)) };
  const least = (isPriced ? bound?.hourlyCost : bound?.nodes) ?? null;
  const isBest = least !== null && Math.abs(weightOf(after) - least) < BOUND_PRECISION;
  return (
    <>
      <Figures costs={costs} money={money} before={before.length} after={after.length} />
      <Card
        title="Before and after"
        tools={isPriced && <span class="muted small">Each node is as wide as its price.</span>}
      >
        <ul class="shift">
          <Bar label="Now" nodes={before} scale={scale} />
          <Bar label="After" nodes={after} scale={scale} />
          {least !== null && (
            <li aria-label="Lower bound">
              <div>
                <strong>Lower bound</strong>
              </div>
              <div>
                <div class="bound" style={{ width: `${Math.min(least / scale.full, 1) * 100}%` }} />
                <span class="muted small">
                  No plan gets below {inWords(least)}.{' '}
                  {isBest ? 'This one reaches that.' : 'The best possible one may be above that.'}
                </span>
              </div>
            </li>
          )}
        </ul>
        <ul class="legend">
          {[...new Set([...before, ...after].map(({ fate }) => fate))].map((fate) => (
            <li key={fate}>
              <span class={`swatch block ${fate}`} />
              {FATES[fate]}
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import type { MigrateAnswer, MigrationOption, PoolLayout } from '../../../../src/engine/contract/migrate.js';
import { bytes, number, percent, plural } from '../../lib/format.js';
import { Badge, Card } from '../../ui/parts.js';
import { type Money, moneyIn } from '../savings/money.js';

type Layout = Omit<PoolLayout, 'instanceTypes'> & { hourlyCost: number | null };

const layoutOf = (option: MigrationOption): Layout => ({ ...option, hourlyCost: option.hourlyCostAfter });

export const zonesInWords = (zones: Layout['zones']): string =>
  zones.map(({ zone, nodes }) => `${nodes} in ${zone ?? 'no zone'}`).join(', ');

interface Measure {
  label: string;
  of: (layout: Layout) => number | null;
  /** What DaemonSet pods take of it. */
  taken?: (layout: Layout) => number;
  inWords: (amount: number) => string;
}

const measuresIn = (money: Money): Measure[] => [
  { label: 'Cost an hour', of: ({ hourlyCost }) => hourlyCost, inWords: money },
  {
    label: 'CPU',
    of: ({ room }) => room.cpu,
    taken: ({ room }) => room.daemonCpu,
    inWords: (cores) => `${number(cores)} cores`,
  },
  { label: 'Memory', of: ({ room }) => room.memory, taken: ({ room }) => room.daemonMemory, inWords: bytes },
  {
    label: 'Room for pods',
    of: ({ room }) => Math.min(room.podSlots, room.podIps ?? Infinity),
    taken: ({ room }) => room.daemonPods,
    inWords: number,
  },
];

function Measures({ layout, all, measures }: { layout: Layout; all: Layout[]; measures: Measure[] }): JSX.Element {
  return (
    <>
      {measures.map(({ label, of, taken, inWords }) => {
        const [amount, most] = [of(layout), Math.max(...all.map((other) => of(other) ?? 0)) || 1];
        const overhead = Math.min(taken?.(layout) ?? 0, amount ?? 0);
        return (
          <span key={label} class="measure">
            <span class="muted small">{label}</span>
            {amount === null ? 'Unknown' : inWords(amount)}
            <span class="meter">
              <span class="overhead" style={{ width: percent(overhead / most) }} />
              <span style={{ width: percent(((amount ?? 0) - overhead) / most) }} />
            </span>
          </span>
        );
      })}
    </>
  );
}

function Name({ layout, children }: { layout: Layout; children: ComponentChildren }): JSX.Element {
  const { nodes, zones } = layout;
  return (
    <span class="type-name">
      <span class="row">{children}</span>
      <span class="muted small" title={zonesInWords(zones)}>
        {plural(nodes, 'node')}
        {zones.length > 1 && ` in ${zones.length} zones`}
      </span>
    </span>
  );
}

interface Props {
  answer: MigrateAnswer;
  chosen: MigrationOption;
  onChoose: (instanceType: string) => void;
}

export function TypeComparison({ answer, chosen, onChoose }: Props): JSX.Element {
  const { current, hourlyCostBefore, options, priceSources } = answer;
  const now = { ...current, hourlyCost: hourlyCostBefore };
  const shared = { all: [now, ...options.map(layoutOf)], measures: measuresIn(moneyIn(priceSources)) };
  return (
    <Card title="Types" tools={<span class="muted small">Grey is what DaemonSet pods take.</span>}>
      <div class="types" role="radiogroup" aria-label="The type whose plan is shown">
        <div class="type">
          <span />
          <Name layout={now}>
            <strong>{current.instanceTypes.join(', ')}</strong>
            <Badge tone="plain">Now</Badge>
          </Name>
          <Measures layout={now} {...shared} />
        </div>
        {options.map((option) => (
          <label key={option.instanceType} class="type">
            <input
              type="radio"
              name="type"
              aria-label={option.instanceType}
              checked={option === chosen}
              onChange={() => onChoose(option.instanceType)}
            />
            <Name layout={layoutOf(option)}>
              <strong>{option.instanceType}</strong>
              {!option.works && <Badge tone="bad">Does not work</Badge>}
              {option.works && option.doubt !== null && <Badge tone="warn">In doubt</Badge>}
            </Name>
            <Measures layout={layoutOf(option)} {...shared} />
          </label>
        ))}
      </div>
    </Card>
  );
}

import type { JSX } from 'preact';
import { useQuestion } from '../../api/use-question.js';
import { number } from '../../lib/format.js';
import { useDraft } from '../../lib/hooks.js';
import { AwaitAnswer } from '../../ui/answer.js';
import { Segmented } from '../../ui/form.js';
import { Badge, Card, ShortList, Warnings } from '../../ui/parts.js';
import { ShareBar, ShareLegend } from '../../ui/share-bar.js';
import { Empty } from '../../ui/states.js';
import { type Holding, type Stock, stocksOf } from './stocks.js';

const GROUPINGS = { pool: 'By pool', zone: 'By zone', node: 'By node' };
const FIRST_GROUPS = 10;
const MEANINGS = new Map([
  ['Stranded', 'A stranded device is free, but its node has no CPU, memory or pod slot left for a pod to use it.'],
  ['Blocked', 'A blocked device is tainted, overlaps a partition in use, or is in a pool that cannot be used.'],
]);

const freeInWords = ({ usable, total }: Holding): string => `${number(usable)} of ${number(total)} free`;

interface StockProps {
  stock: Stock;
  /** The whole cluster's, in which a device that several groups reach counts once. */
  whole: Holding | undefined;
  grouping: string;
}

function StockCard({ stock: { title, origin, holdings }, whole, grouping }: StockProps): JSX.Element {
  const scale = holdings.reduce((most, { total }) => Math.max(most, total), 0);
  const present = whole?.shares.filter(({ amount }) => amount > 0) ?? [];
  return (
    <Card title={title} tools={whole && <Badge tone={whole.usable > 0 ? 'good' : 'warn'}>{freeInWords(whole)}</Badge>}>
      <div class="row spread">
        <p class="muted small">{origin}</p>
        <ShareLegend
          shares={present.map(({ label, tone, amount }) => ({ tone, label: `${label} ${number(amount)}` }))}
        />
      </div>
      <ShortList items={holdings} first={FIRST_GROUPS}>
        {(holding) => (
          <div class="share-row">
            <span>{holding.group ?? `No ${grouping}`}</span>
            <ShareBar shares={holding.shares} scale={scale} />
            <span class="figure muted">{freeInWords(holding)}</span>
          </div>
        )}
      </ShortList>
      {present
        .flatMap(({ label }) => MEANINGS.get(label) ?? [])
        .map((meaning) => (
          <p key={meaning} class="muted small">
            {meaning}
          </p>
        ))}
    </Card>
  );
}

export function DevicesView(): JSX.Element {
  const [groupBy, setGroupBy] = useDraft<keyof typeof GROUPINGS>('devices', 'pool');
  const question = useQuestion('capacity', { groupBy });
  const totals = useQuestion('capacity', {}).data?.answer;
  const wholes = new Map(totals && stocksOf(totals).map(({ key, holdings }) => [key, holdings[0]]));
  return (
    <div class="stack">
      <div class="row spread">
        <div>
          <h1>Devices</h1>
          <p class="muted">
            GPUs and whatever else the nodes offer to resource claims, or as extended resources. Cordoned and NotReady
            nodes count too.
          </p>
        </div>
        <Segmented label="Groups" options={GROUPINGS} value={groupBy} onChange={setGroupBy} />
      </div>
      <AwaitAnswer question={question}>
        {(answer, request) => {
          const stocks = stocksOf(answer);
          return (
            <>
              {stocks.length === 0 && (
                <Empty title="The snapshot shows no devices">
                  No node offers an extended resource such as <code>nvidia.com/gpu</code>, and no ResourceSlice lists a
                  device. A dump needs <code>resourceslices</code>, <code>deviceclasses</code> and{' '}
                  <code>resourceclaims</code> to show those, which <code>stowage snapshot</code> takes.
                </Empty>
              )}
              {stocks.map((stock) => (
                <StockCard
                  key={stock.key}
                  stock={stock}
                  whole={wholes.get(stock.key)}
                  grouping={request.groupBy ?? ''}
                />
              ))}
              <Warnings warnings={answer.warnings} />
            </>
          );
        }}
      </AwaitAnswer>
    </div>
  );
}

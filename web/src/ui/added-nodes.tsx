import type { JSX } from 'preact';
import { groupBy } from '../../../src/engine/base/collections.js';
import { money } from '../../../src/engine/base/words.js';
import type { AddedNode } from '../../../src/engine/contract/autoscaling.js';
import type { Bill } from '../../../src/engine/contract/bill.js';
import { billInWords } from '../../../src/engine/headline/index.js';
import { duration, plural } from '../lib/format.js';
import { Card, ShortList } from './parts.js';

const MOST_DRAWN = 40;

const kindOf = ({ pool, instanceType, capacityType, zone }: AddedNode): string =>
  [instanceType, `pool ${pool}`, capacityType, zone].filter((part) => part !== null).join(' · ');

function Alike({ kind, nodes, currency }: { kind: string; nodes: AddedNode[]; currency: string | null }): JSX.Element {
  const price = nodes[0]?.hourlyPrice ?? null;
  const readyAt = nodes.reduce((latest, { readyAtSeconds }) => Math.max(latest, readyAtSeconds), 0);
  return (
    <>
      <div>
        <strong>{plural(nodes.length, 'node')}</strong> · {kind}
        <p class="muted">
          {readyAt === 0 ? 'Ready from the start' : `Ready after ${duration(readyAt)}`} ·{' '}
          {price === null ? 'no price known' : `${money(price, 3, currency)} an hour each`}
        </p>
        {[...new Set(nodes.flatMap(({ uncertainty }) => uncertainty ?? []))].map((doubt) => (
          <p key={doubt} class="muted small">
            {doubt}
          </p>
        ))}
      </div>
      <span class="machines" aria-hidden>
        {nodes.slice(0, MOST_DRAWN).map(({ name }) => (
          <span key={name} title={name} />
        ))}
        {nodes.length > MOST_DRAWN && '…'}
      </span>
    </>
  );
}

export const changesBill = (bill: Bill): boolean => bill.nodesAdded + bill.nodesRemoved + bill.unpricedNodes.length > 0;

interface Props {
  nodes: readonly AddedNode[];
  bill?: Bill | null;
  title?: string;
  /** For prices that come with no bill. */
  currency?: string | null;
}

/** The autoscaler's nodes, and what they and the what-if changes do to the bill. */
export function AddedNodes({
  nodes,
  bill,
  title = 'Nodes that the autoscaler adds',
  currency = bill?.currency,
}: Props): JSX.Element | null {
  const cost = bill && changesBill(bill) ? <p class="bill">{billInWords(bill)}</p> : null;
  if (nodes.length === 0) return cost && <Card title="Bill">{cost}</Card>;
  return (
    <Card title={title}>
      {cost}
      <ShortList items={[...groupBy(nodes, kindOf)]}>
        {([kind, alike]) => <Alike kind={kind} nodes={alike} currency={currency ?? null} />}
      </ShortList>
    </Card>
  );
}

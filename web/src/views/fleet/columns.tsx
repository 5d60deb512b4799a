import type { ComponentChildren, JSX } from 'preact';
import { money } from '../../../../src/engine/base/words.js';
import type { MemberFragment as Member } from '../../generated/graphql.js';
import { age, date, number, percent, plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Badge, type Tone } from '../../ui/parts.js';
import { Meter } from '../cluster/capacity.js';

export interface Column {
  label: string;
  /** What it is sorted by; null where that is not known. */
  value: (row: Member) => string | number | null;
  /** Null draws a dash. */
  cell: (row: Member) => ComponentChildren;
}

function Name({ cluster, labels, errorMessage }: Member): JSX.Element {
  const pairs = Object.entries(labels).map((pair) => pair.join('='));
  return (
    <>
      <a href={linkTo('cluster', { cluster })}>{cluster}</a>
      {pairs.length > 0 && <p class="muted small">{pairs.join(' ')}</p>}
      {errorMessage && <p class="bad small">{errorMessage}</p>}
    </>
  );
}

function Taken({ takenAt, checkedSnapshotAt }: Member): JSX.Element | null {
  if (takenAt === null) return null;
  const lag = checkedSnapshotAt === null ? 'Not audited yet' : `Audit of ${date(checkedSnapshotAt)}`;
  return (
    <>
      <span title={date(takenAt)}>{age(takenAt)}</span>
      {checkedSnapshotAt !== takenAt && <p class="muted small">{lag}</p>}
    </>
  );
}

function trouble(count: number | null, tone: Tone): ComponentChildren {
  return count === null || count === 0 ? count : <Badge tone={tone}>{number(count)}</Badge>;
}

function findingsOf({ errorFindings: errors, warningFindings: warnings }: Member): ComponentChildren {
  if (errors === null || warnings === null) return null;
  if (errors + warnings === 0) return 0;
  return (
    <span class="row counts">
      {errors > 0 && <Badge tone="bad">{plural(errors, 'error')}</Badge>}
      {warnings > 0 && <Badge tone="warn">{plural(warnings, 'warning')}</Badge>}
    </span>
  );
}

function costOf({ monthlyCost, currency, unpricedNodes }: Member): ComponentChildren {
  if (monthlyCost !== null) return money(monthlyCost, 0, currency);
  return unpricedNodes ? <span class="muted">{plural(unpricedNodes, 'node')} unpriced</span> : null;
}

const hardToDrain = ({ undrainableNodes, unrecoverableNodes }: Member): number | null =>
  undrainableNodes === null ? null : undrainableNodes + (unrecoverableNodes ?? 0);

/** One error outweighs any number of warnings. */
const gravityOf = ({ errorFindings, warningFindings }: Member): number | null =>
  errorFindings === null ? null : errorFindings + 1 - 1 / (1 + (warningFindings ?? 0));

export const NAME_COLUMN: Column = { label: 'Cluster', value: (row) => row.cluster, cell: Name };

export const COLUMNS: readonly Column[] = [
  NAME_COLUMN,
  { label: 'Snapshot', value: (row) => row.takenAt, cell: Taken },
  { label: 'Version', value: (row) => row.kubernetesVersion, cell: (row) => row.kubernetesVersion },
  { label: 'Nodes', value: (row) => row.nodes, cell: ({ nodes }) => nodes && number(nodes) },
  { label: 'Pending', value: (row) => row.pendingPods, cell: (row) => trouble(row.pendingPods, 'bad') },
  {
    label: 'Fullest resource',
    value: (row) => row.tightestShare,
    cell: ({ tightestResource, tightestShare: share }) =>
      share === null ? null : (
        <span class="fullest">
          <span>
            {percent(share)} <span class="muted small">{tightestResource}</span>
          </span>
          <Meter share={share} />
        </span>
      ),
  },
  { label: 'Hard to drain', value: hardToDrain, cell: (row) => trouble(hardToDrain(row), 'warn') },
  { label: 'Findings', value: gravityOf, cell: findingsOf },
  {
    label: 'Agreement',
    value: (row) => row.agreement,
    // Rounded down, so that only full agreement reads 100%.
    cell: ({ agreement }) => (agreement === null ? null : `${number(Math.floor(agreement * 1000) / 10)}%`),
  },
  {
    label: 'A month',
    // Nothing is converted, so each currency is sorted apart.
    value: ({ monthlyCost, currency }) =>
      monthlyCost === null ? null : `${currency ?? ''} ${Math.round(monthlyCost)}`,
    cell: costOf,
  },
];

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../../api/use-query.js';
import { FleetDocument, type MemberFragment } from '../../generated/graphql.js';
import { number } from '../../lib/format.js';
import { useDraft, useSettled } from '../../lib/hooks.js';
import { Search } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { type Column, COLUMNS, NAME_COLUMN } from './columns.js';
import { FleetFit } from './fleet-fit.js';

const ROWS_AT_A_TIME = 25;
/** It puts v1.9 before v1.10. */
const COLLATOR = new Intl.Collator('en', { numeric: true });

interface Order {
  column: Column;
  direction: 'ascending' | 'descending';
}

/** What is not known comes last either way. */
function sorted(rows: readonly MemberFragment[], { column, direction }: Order): MemberFragment[] {
  return rows.toSorted((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === 'number' && typeof b === 'number' ? a - b : COLLATOR.compare(String(a), String(b));
    return direction === 'ascending' ? order : -order;
  });
}

function Members({ rows }: { rows: readonly MemberFragment[] }): JSX.Element {
  const [order, setOrder] = useDraft<Order>('fleet/order', { column: NAME_COLUMN, direction: 'ascending' });
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  if (rows.length === 0)
    return <p class="empty muted">No cluster matches. Give one labels with stowage clusters label.</p>;
  const sortBy = (column: Column): void => {
    const isAscending = column === order.column ? order.direction === 'descending' : column === NAME_COLUMN;
    setOrder({ column, direction: isAscending ? 'ascending' : 'descending' });
  };
  return (
    <div class="stack tight">
      <div class="fleet">
        <table>
          <thead>
            <tr>
              {COLUMNS.map((column) => (
                <th key={column.label} aria-sort={column === order.column ? order.direction : undefined}>
                  <button onClick={() => sortBy(column)}>{column.label}</button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sorted(rows, order)
              .slice(0, limit)
              .map((row) => (
                <tr key={row.cluster}>
                  {COLUMNS.map(({ label, cell }) => (
                    <td key={label}>
                      {cell(row) ?? (
                        <span class="muted" title="Not known">
                          –
                        </span>
                      )}
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </div>
      {rows.length > limit && (
        <button onClick={() => setLimit(4 * limit)}>Show more ({number(rows.length - limit)} left)</button>
      )}
    </div>
  );
}

export function FleetView(): JSX.Element {
  const [selector, setSelector] = useDraft('fleet/selector', '');
  const loaded = useQuery(FleetDocument, { selector: useSettled(selector) });
  const tools = (
    <>
      <Search label="Labels, such as env=prod" value={selector} onChange={setSelector} />
      <button onClick={loaded.reload}>Refresh</button>
    </>
  );
  return (
    <div class="stack">
      <Card title="Clusters" tools={tools}>
        <Await loaded={loaded}>{({ fleet }) => <Members rows={fleet.rows} />}</Await>
      </Card>
      <FleetFit selector={selector} />
    </div>
  );
}

import type { JSX } from 'preact';
import { useQuery } from '../../api/use-query.js';
import { CapacityDocument, type CapacityFragment } from '../../generated/graphql.js';
import { percent, plural } from '../../lib/format.js';
import { groupBy } from '../../../../src/engine/base/collections.js';
import { Card, Stat } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { Await } from '../../ui/states.js';
import {
  describeUsage,
  type Grouping,
  heatOf,
  type Resource,
  RESOURCE_NAMES,
  RESOURCES,
  shareOf,
} from './resources.js';

function Meter({ share }: { share: number | null }): JSX.Element {
  return (
    <span class="meter">
      {share !== null && <span class={heatOf(share)} style={{ width: `${Math.min(share, 1) * 100}%` }} />}
    </span>
  );
}

function figuresOf(
  rows: CapacityFragment[],
  resource: Resource,
): { share: number | null; short: string; long: string } {
  const row = rows.find((other) => other.resource === resource);
  const share = row ? shareOf(row) : null;
  return {
    share,
    short: share === null ? '–' : percent(share),
    long: row ? describeUsage(row, resource) : 'No known limit',
  };
}

export function Totals({ cluster }: { cluster: string }): JSX.Element {
  const loaded = useQuery(CapacityDocument, { cluster, groupBy: 'cluster', resources: RESOURCE_NAMES });
  return (
    <Await loaded={loaded}>
      {({ capacity }) => (
        <div class="stats">
          {RESOURCE_NAMES.map((resource) => {
            const { share, short, long } = figuresOf(capacity.rows, resource);
            return (
              <Stat key={resource} label={`${RESOURCES[resource]} requested`} value={short}>
                <Meter share={share} />
                <span class="muted">{long}</span>
              </Stat>
            );
          })}
        </div>
      )}
    </Await>
  );
}

function Groups({ rows, grouping }: { rows: CapacityFragment[]; grouping: Grouping }): JSX.Element {
  return (
    <RowGrid
      label={`Capacity by ${grouping}`}
      class="capacity"
      rows={[...groupBy(rows, ({ group }) => group)]}
      height={8}
      header={
        <>
          <Heading>Name</Heading>
          {RESOURCE_NAMES.map((resource) => (
            <Heading key={resource}>{RESOURCES[resource]}</Heading>
          ))}
        </>
      }
      detail={([, figures]) =>
        RESOURCE_NAMES.map((resource) => `${RESOURCES[resource]}: ${figuresOf(figures, resource).long}`).join(' · ')
      }
    >
      {([group, figures]) => (
        <>
          <Cell title={group ?? undefined}>
            {group ?? `No ${grouping}`} <span class="muted small">{plural(figures[0]?.nodes ?? 0, 'node')}</span>
          </Cell>
          {RESOURCE_NAMES.map((resource) => {
            const { share, short, long } = figuresOf(figures, resource);
            return (
              <Cell key={resource} class="gauge" title={long}>
                <span class="figure">{short}</span>
                <Meter share={share} />
              </Cell>
            );
          })}
        </>
      )}
    </RowGrid>
  );
}

export function Capacity({ cluster, grouping }: { cluster: string; grouping: Grouping }): JSX.Element {
  const loaded = useQuery(CapacityDocument, { cluster, groupBy: grouping, resources: RESOURCE_NAMES });
  return (
    <Card title={`Requested by ${grouping}`}>
      <Await loaded={loaded}>{({ capacity }) => <Groups rows={capacity.rows} grouping={grouping} />}</Await>
    </Card>
  );
}

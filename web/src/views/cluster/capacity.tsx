import type { JSX } from 'preact';
import { countOf, groupBy } from '../../../../src/engine/base/collections.js';
import type { CapacityRow, Headcount } from '../../../../src/engine/contract/capacity.js';
import { useQuestion } from '../../api/use-question.js';
import type { NodeFragment } from '../../generated/graphql.js';
import { number, plural } from '../../lib/format.js';
import { Card } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { Await } from '../../ui/states.js';
import {
  describeShare,
  describeUsage,
  type Grouping,
  heatOf,
  type Resource,
  RESOURCE_NAMES,
  RESOURCES,
  shareOf,
} from './resources.js';

export function Meter({ share }: { share: number | null }): JSX.Element {
  return (
    <span class="meter">
      {share !== null && <span class={heatOf(share)} style={{ width: `${Math.min(share, 1) * 100}%` }} />}
    </span>
  );
}

type Coverage = Pick<Headcount, 'nodes' | 'nodesWithPodIpLimit' | 'nodesWithAssumedPodIps'>;

interface Figures {
  share: number | null;
  short: string;
  long: string;
}

export function figuresOf(rows: readonly CapacityRow[], resource: Resource, coverage: Coverage): Figures {
  const row = rows.find((other) => other.resource === resource);
  if (!row) return { share: null, short: 'Unknown', long: 'The snapshot does not show the limit' };
  const { nodes, nodesWithPodIpLimit: known, nodesWithAssumedPodIps: assumed } = coverage;
  const isPodIps = resource === 'pod-ips';
  const usage = { ...row, isAssumed: isPodIps && assumed > 0 };
  const isPartial = isPodIps && known < nodes;
  return {
    share: shareOf(usage),
    short: describeShare(usage) + (isPartial ? '*' : ''),
    long: describeUsage(usage, resource) + (isPartial ? `, on only ${number(known)} of ${plural(nodes, 'node')}` : ''),
  };
}

const coverageOf = (nodes: readonly NodeFragment[] = []): Coverage => ({
  nodes: nodes.length,
  nodesWithPodIpLimit: countOf(nodes, (node) => node.podIpsAllocatable !== null),
  nodesWithAssumedPodIps: countOf(nodes, (node) => node.podIpsAssumed),
});

interface Props {
  nodes: readonly NodeFragment[];
  grouping: Grouping;
}

function Groups({ rows, nodes, grouping }: Props & { rows: CapacityRow[] }): JSX.Element {
  const members = groupBy(nodes, (node) => node[grouping]);
  const groups = [...groupBy(rows, ({ group }) => group)].map(([group, own]) => ({
    name: group ?? `No ${grouping}`,
    size: own[0]?.nodes ?? 0,
    cells: RESOURCE_NAMES.map((resource) => ({
      resource,
      ...figuresOf(own, resource, coverageOf(members.get(group))),
    })),
  }));
  const isPartial = groups.some(({ cells }) => cells.some(({ short }) => short.endsWith('*')));
  return (
    <div class="stack tight">
      <RowGrid
        label={`Capacity by ${grouping}`}
        class="capacity"
        rows={groups}
        height={8}
        header={['Name', ...Object.values(RESOURCES)].map((name) => (
          <Heading key={name}>{name}</Heading>
        ))}
        detail={({ cells }) => cells.map(({ resource, long }) => `${RESOURCES[resource]}: ${long}`).join(' · ')}
      >
        {({ name, size, cells }) => (
          <>
            <Cell title={name}>
              {name} <span class="muted small">{plural(size, 'node')}</span>
            </Cell>
            {cells.map(({ resource, share, short, long }) => (
              <Cell key={resource} class="gauge" title={long}>
                <span class={share === null ? 'figure muted' : 'figure'}>{short}</span>
                {share !== null && <Meter share={share} />}
              </Cell>
            ))}
          </>
        )}
      </RowGrid>
      {isPartial && <p class="muted small">* Only on the nodes whose limit is known.</p>}
    </div>
  );
}

export function Capacity({ nodes, grouping }: Props): JSX.Element {
  const question = useQuestion('capacity', { groupBy: grouping, resources: RESOURCE_NAMES });
  return (
    <Card title={`Requested by ${grouping}`}>
      <Await loaded={question}>{({ answer }) => <Groups rows={answer.rows} nodes={nodes} grouping={grouping} />}</Await>
    </Card>
  );
}

import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useScope } from '../../api/scope.js';
import type { NodeFragment } from '../../generated/graphql.js';
import { number, plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { matcher, Search, Segmented } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import {
  describeUsage,
  type Grouping,
  GROUPINGS,
  HEAT_LEGEND,
  type Resource,
  RESOURCE_NAMES,
  RESOURCES,
  shareOf,
  usageOf,
} from './resources.js';
import { stateOf, Tiles } from './tiles.js';

const ORDERS = { name: 'By name', fullest: 'Fullest first' };
/** So few are taken in at a glance, and need no search or order. */
const FEW = 12;

const textOf = (node: NodeFragment): string =>
  [node.name, node.pool, node.zone, node.instanceType, node.kubeletVersion, stateOf(node)].join(' ');

function NodeDetail({ node }: { node: NodeFragment }): JSX.Element {
  const { cluster, snapshot } = useScope();
  return (
    <div class="detail row spread" aria-live="polite">
      <div>
        <strong>{node.name}</strong>{' '}
        <span class="muted">
          {[node.instanceType, node.zone, node.kubeletVersion, stateOf(node)].filter(Boolean).join(' · ')}
        </span>
        <p>
          {RESOURCE_NAMES.map((name) => `${RESOURCES[name]}: ${describeUsage(usageOf(node, name), name)}`).join(' · ')}
        </p>
      </div>
      <a class="button" href={linkTo('drain', { cluster, snapshot, node: node.name })}>
        Plan its drain
      </a>
    </div>
  );
}

function Legend({ resource }: { resource: Resource }): JSX.Element {
  return (
    <ul class="legend">
      {HEAT_LEGEND.map((label, level) => (
        <li key={label}>
          <span class={`swatch heat-${level}`} />
          {label}
        </li>
      ))}
      <li>
        <span class="swatch heat-1 closed" />
        Cordoned or not Ready
      </li>
      {resource === 'pod-ips' && (
        <>
          <li>
            <span class="swatch heat-unknown" />
            Limit unknown
          </li>
          <li>≈ Limit assumed</li>
        </>
      )}
    </ul>
  );
}

export function HeatMap({ nodes }: { nodes: readonly NodeFragment[] }): JSX.Element {
  const { changes } = useScope();
  const [resource, setResource] = useState<Resource>('cpu');
  const [grouping, setGrouping] = useState<Grouping>('pool');
  const [order, setOrder] = useState<keyof typeof ORDERS>('name');
  const [search, setSearch] = useState('');
  const [chosenName, choose] = useState<string>();
  const shown = useMemo(() => {
    const matches = matcher(search);
    const fullness = (node: NodeFragment): number => shareOf(usageOf(node, resource)) ?? -1;
    const found = nodes.filter((node) => matches(textOf(node)));
    return order === 'name' ? found : found.sort((a, b) => fullness(b) - fullness(a));
  }, [nodes, search, order, resource]);
  const chosen = shown.find(({ name }) => name === chosenName);

  return (
    <Card
      title="Nodes"
      tools={
        <>
          <Segmented label="Resource" options={RESOURCES} value={resource} onChange={setResource} />
          <Segmented label="Grouping" options={GROUPINGS} value={grouping} onChange={setGrouping} />
        </>
      }
    >
      {changes.length > 0 && <p class="muted">As in the snapshot, without the what-if changes.</p>}
      {nodes.length > FEW && (
        <div class="row node-search">
          <Search label="Name, pool, zone, type or state" value={search} onChange={setSearch} />
          <Segmented label="Order" options={ORDERS} value={order} onChange={setOrder} />
          {search !== '' && (
            <span class="muted" role="status">
              {number(shown.length)} of {plural(nodes.length, 'node')}
            </span>
          )}
        </div>
      )}
      <Tiles nodes={shown} resource={resource} grouping={grouping} onChoose={choose} />
      <Legend resource={resource} />
      {chosen && <NodeDetail node={chosen} />}
    </Card>
  );
}

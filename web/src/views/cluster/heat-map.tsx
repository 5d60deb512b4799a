import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useQuery } from '../../api/use-query.js';
import { type NodeFragment, NodesDocument } from '../../generated/graphql.js';
import { percent, plural } from '../../lib/format.js';
import { groupBy } from '../../../../src/engine/base/collections.js';
import { linkTo } from '../../shell/route.js';
import { Segmented } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import {
  describeUsage,
  type Grouping,
  GROUPINGS,
  HEAT_LEGEND,
  heatOf,
  type Resource,
  RESOURCE_NAMES,
  RESOURCES,
  shareOf,
  usageOf,
} from './resources.js';

/** Up to this many nodes, each has a tile with its name. */
export const MOST_NAMED = 48;
const MOST_LARGE = 600;

const stateOf = ({ ready, cordoned }: NodeFragment): string => (ready ? (cordoned ? 'cordoned' : '') : 'not Ready');

function NodeDetail({ cluster, node }: { cluster: string; node: NodeFragment }): JSX.Element {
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
      <a class="button" href={linkTo('drain', { cluster, node: node.name })}>
        Plan its drain
      </a>
    </div>
  );
}

/** Where the arrow keys lead from a tile, in a grid whose width only the browser knows. */
function neighbour(tile: HTMLElement, key: string): Element | undefined {
  const group = tile.parentElement;
  if (!group) return undefined;
  const columns = getComputedStyle(group).gridTemplateColumns.split(' ').length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  if (step === undefined) return undefined;
  const tiles = [...(group.closest('.heat-map')?.querySelectorAll('[role=option]') ?? [])];
  const within = group.children[[...group.children].indexOf(tile) + step];
  const edge = step > 0 ? group.lastElementChild : group.firstElementChild;
  return within ?? tiles[tiles.indexOf(edge ?? tile) + Math.sign(step)] ?? tile;
}

interface TilesProps {
  cluster: string;
  nodes: NodeFragment[];
  resource: Resource;
  grouping: Grouping;
}

function Tiles({ cluster, nodes, resource, grouping }: TilesProps): JSX.Element {
  const [chosen, choose] = useState<NodeFragment>();
  const size = nodes.length <= MOST_NAMED ? 'named' : nodes.length <= MOST_LARGE ? 'large' : 'tiny';

  // The choice is the browser's focus, so choosing a node draws no tile again.
  const groups = useMemo(
    () =>
      [...groupBy(nodes, (node) => node[grouping] ?? `No ${grouping}`)].map(([group, members]) => (
        <div key={group}>
          <h3>
            {group} <span class="muted small">{plural(members.length, 'node')}</span>
          </h3>
          <div class="tiles" role="listbox" aria-label={group}>
            {members.map((node, index) => {
              const share = shareOf(usageOf(node, resource));
              const figure = share === null ? 'no limit' : percent(share);
              return (
                <div
                  key={node.name}
                  class={`${heatOf(share)}${stateOf(node) && ' closed'}`}
                  role="option"
                  tabIndex={index === 0 ? 0 : -1}
                  title={`${node.name}: ${figure} ${stateOf(node)}`.trim()}
                  onFocus={() => choose(node)}
                >
                  {size === 'named' && (
                    <>
                      <span>{node.name}</span> <strong>{figure}</strong>
                    </>
                  )}
                </div>
              );
            })}
          </div>
        </div>
      )),
    [nodes, resource, grouping, size],
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = neighbour(event.target as HTMLElement, event.key);
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  };

  return (
    <div class="stack tight">
      <div class={`heat-map ${size}`} onKeyDown={onKeyDown}>
        {groups}
      </div>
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
      </ul>
      {chosen && <NodeDetail cluster={cluster} node={chosen} />}
    </div>
  );
}

export function HeatMap({ cluster }: { cluster: string }): JSX.Element {
  const [resource, setResource] = useState<Resource>('cpu');
  const [grouping, setGrouping] = useState<Grouping>('pool');
  const loaded = useQuery(NodesDocument, { cluster });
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
      <Await loaded={loaded}>
        {({ nodeRows }) => <Tiles cluster={cluster} nodes={nodeRows} resource={resource} grouping={grouping} />}
      </Await>
    </Card>
  );
}

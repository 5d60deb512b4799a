import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../../src/engine/base/collections.js';
import type { NodeFragment } from '../../generated/graphql.js';
import { plural } from '../../lib/format.js';
import { describeShare, type Grouping, heatOf, type Resource, shareOf, usageOf } from './resources.js';
import { shortNames } from './short-names.js';

/** Up to this many nodes, each has a tile with its name. */
export const MOST_NAMED = 48;
const MOST_LARGE = 600;

export const stateOf = ({ ready, cordoned }: NodeFragment): string =>
  ready ? (cordoned ? 'cordoned' : '') : 'not Ready';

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

interface Props {
  nodes: readonly NodeFragment[];
  resource: Resource;
  grouping: Grouping;
  onChoose: (name: string) => void;
}

function Group({
  name,
  nodes,
  resource,
  onChoose,
  isNamed,
}: Omit<Props, 'grouping'> & { name: string; isNamed: boolean }): JSX.Element {
  const labels = isNamed ? shortNames(nodes.map((node) => node.name)) : [];
  return (
    <div>
      <h3>
        {name} <span class="muted small">{plural(nodes.length, 'node')}</span>
      </h3>
      <div class="tiles" role="listbox" aria-label={name}>
        {nodes.map((node, index) => {
          const usage = usageOf(node, resource);
          const title = `${node.name}: ${describeShare(usage)} ${stateOf(node)}`.trim();
          return (
            <div
              key={node.name}
              class={`${heatOf(shareOf(usage))}${stateOf(node) && ' closed'}`}
              role="option"
              tabIndex={index === 0 ? 0 : -1}
              title={title}
              aria-label={title}
              onFocus={() => onChoose(node.name)}
            >
              {isNamed && (
                <>
                  <span>{labels[index]}</span> <strong>{describeShare(usage)}</strong>
                </>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function Tiles({ nodes, resource, grouping, onChoose }: Props): JSX.Element {
  const size = nodes.length <= MOST_NAMED ? 'named' : nodes.length <= MOST_LARGE ? 'large' : 'tiny';
  // The choice is the browser's focus, so choosing a node draws no tile again.
  const groups = useMemo(
    () =>
      [...groupBy(nodes, (node) => node[grouping] ?? `No ${grouping}`)].map(([name, members]) => (
        <Group
          key={name}
          name={name}
          nodes={members}
          resource={resource}
          onChoose={onChoose}
          isNamed={size === 'named'}
        />
      )),
    [nodes, resource, grouping, onChoose, size],
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = neighbour(event.target as HTMLElement, event.key);
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  };
  return (
    <div class={`heat-map ${size}`} onKeyDown={onKeyDown}>
      {groups}
    </div>
  );
}

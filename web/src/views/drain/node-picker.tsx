import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { number } from '../../lib/format.js';
import { matcher, Search, Select } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Cell, RowGrid } from '../../ui/row-grid.js';
import { Await } from '../../ui/states.js';
import { type NamedNode, poolOptions, useNodes } from './use-nodes.js';

interface Choice {
  /** In the order in which they were picked. */
  picked: string[];
  onChange: (picked: string[]) => void;
}

function Nodes({ nodes, picked, onChange }: Choice & { nodes: NamedNode[] }): JSX.Element {
  const [search, setSearch] = useState('');
  const [onlyPool, setOnlyPool] = useState('');
  const pools = useMemo(() => poolOptions(nodes), [nodes]);
  const places = useMemo(() => new Map(picked.map((name, index) => [name, index + 1])), [picked]);
  const rows = useMemo(() => {
    const matches = matcher(search);
    return nodes.filter(
      ({ name, pool, zone, kubeletVersion }) =>
        (onlyPool === '' || pool === onlyPool) && matches([name, pool, zone, kubeletVersion].join(' ')),
    );
  }, [nodes, search, onlyPool]);

  return (
    <div class="stack tight">
      {Object.keys(pools).length > 0 && (
        <Select label="Pool" options={{ '': 'Every pool', ...pools }} value={onlyPool} onChange={setOnlyPool} />
      )}
      <Search label="Name, pool, zone or version" value={search} onChange={setSearch} />
      <RowGrid
        label="Nodes to pick"
        class="picker"
        rows={rows}
        height={8}
        isSelected={({ name }) => places.has(name)}
        onToggle={({ name }) =>
          onChange(places.has(name) ? picked.filter((other) => other !== name) : [...picked, name])
        }
      >
        {({ name, pool, cordoned }) => (
          <>
            <Cell class="order">{places.get(name)}</Cell>
            <Cell class="node-name" title={name}>
              <bdi>{name}</bdi>
            </Cell>
            <Cell class="muted small">{cordoned ? 'cordoned' : pool}</Cell>
          </>
        )}
      </RowGrid>
      <div class="pair">
        <button
          type="button"
          disabled={rows.length === 0}
          onClick={() => onChange([...new Set([...picked, ...rows.map(({ name }) => name)])])}
        >
          Pick all {number(rows.length)}
        </button>
        <button type="button" disabled={picked.length === 0} onClick={() => onChange([])}>
          Clear {picked.length > 0 && number(picked.length)}
        </button>
      </div>
    </div>
  );
}

export function NodePicker({ title = 'Nodes', ...choice }: Choice & { title?: string }): JSX.Element {
  const loaded = useNodes();
  return (
    <Card title={title}>
      <Await loaded={loaded}>{({ nodeRows }) => <Nodes nodes={nodeRows} {...choice} />}</Await>
    </Card>
  );
}

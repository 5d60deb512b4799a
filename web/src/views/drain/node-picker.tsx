import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useQuery } from '../../api/use-query.js';
import { NodeNamesDocument, type NodeNamesQuery } from '../../generated/graphql.js';
import { number } from '../../lib/format.js';
import { matcher, Search } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Cell, RowGrid } from '../../ui/row-grid.js';
import { Await } from '../../ui/states.js';

interface Choice {
  /** In the order in which they were picked. */
  picked: string[];
  onChange: (picked: string[]) => void;
}

function Nodes({ nodes, picked, onChange }: Choice & { nodes: NodeNamesQuery['nodeRows'] }): JSX.Element {
  const [search, setSearch] = useState('');
  const places = useMemo(() => new Map(picked.map((name, index) => [name, index + 1])), [picked]);
  const rows = useMemo(() => {
    const matches = matcher(search);
    return nodes.filter(({ name, pool, zone, kubeletVersion }) =>
      matches([name, pool, zone, kubeletVersion].join(' ')),
    );
  }, [nodes, search]);

  return (
    <div class="stack tight">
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
            <Cell title={name}>{name}</Cell>
            <Cell class="muted small">{cordoned ? 'cordoned' : pool}</Cell>
          </>
        )}
      </RowGrid>
      <div class="pair">
        <button
          disabled={rows.length === 0}
          onClick={() => onChange([...new Set([...picked, ...rows.map(({ name }) => name)])])}
        >
          Pick all {number(rows.length)}
        </button>
        <button disabled={picked.length === 0} onClick={() => onChange([])}>
          Clear {picked.length > 0 && number(picked.length)}
        </button>
      </div>
    </div>
  );
}

export function NodePicker({ cluster, ...choice }: Choice & { cluster: string }): JSX.Element {
  const loaded = useQuery(NodeNamesDocument, { cluster });
  return (
    <Card title="Nodes">
      <Await loaded={loaded}>{({ nodeRows }) => <Nodes nodes={nodeRows} {...choice} />}</Await>
    </Card>
  );
}

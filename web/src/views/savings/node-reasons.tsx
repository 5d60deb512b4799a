import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { groupBy } from '../../../../src/engine/base/collections.js';
import { listed } from '../../../../src/engine/base/words.js';
import type { Fix } from '../../../../src/engine/contract/common.js';
import { TryButton, type TryFix } from '../../ui/fixes.js';
import { matcher, Search } from '../../ui/form.js';
import { Badge, Card, ShortList } from '../../ui/parts.js';

export interface NodeReason {
  name: string;
  reason: string;
  message: string;
  /** Such as its price, or when it goes. */
  note?: string;
  fix?: Fix | null;
}

const FEW_NODES = 8;

/** Nodes with one cause and one way out are told once, and those that have a way out come first. */
export function NodeReasons({
  title,
  nodes,
  onTry,
}: {
  title: string;
  nodes: NodeReason[];
  onTry?: TryFix;
}): JSX.Element | null {
  const [search, setSearch] = useState('');
  const groups = useMemo(() => {
    const matches = matcher(search);
    const found = nodes.filter(({ name, reason, message }) => matches(`${name} ${reason} ${message}`));
    const alike = groupBy(found, ({ reason, message, note, fix }) =>
      JSON.stringify([reason, message, note, fix?.description]),
    );
    return [...alike.values()]
      .flatMap(([first, ...others]) => (first ? { ...first, names: [first, ...others].map(({ name }) => name) } : []))
      .sort((a, b) => Number(!a.fix) - Number(!b.fix));
  }, [nodes, search]);
  if (nodes.length === 0) return null;
  return (
    <Card
      title={title}
      tools={
        (nodes.length > FEW_NODES || search) && <Search label="Node or reason" value={search} onChange={setSearch} />
      }
    >
      <ShortList items={groups}>
        {({ names, reason, message, note, fix }) => (
          <>
            <div>
              <p class="row">
                <strong>{listed(names)}</strong>
                <Badge tone={fix ? 'warn' : 'plain'}>{reason}</Badge>
                <span class="muted small">{note}</span>
              </p>
              <p class="muted">{message}</p>
              {fix && <p class="fix">{fix.description}</p>}
            </div>
            <TryButton fix={fix} onTry={onTry} />
          </>
        )}
      </ShortList>
      {groups.length === 0 && <p class="muted">Nothing matches.</p>}
    </Card>
  );
}

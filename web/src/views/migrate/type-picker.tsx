import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { request } from '../../api/client.js';
import { useScope } from '../../api/scope.js';
import { useLoad, useQuery } from '../../api/use-query.js';
import { type Provider, TypeOffersDocument } from '../../generated/graphql.js';
import { bytes, number } from '../../lib/format.js';
import { useSettled } from '../../lib/hooks.js';
import { Search } from '../../ui/form.js';
import { Cell, RowGrid } from '../../ui/row-grid.js';

const PROVIDERS: readonly Provider[] = ['TKE', 'EKS', 'GKE', 'AKS', 'ACK'];

/** The cloud whose catalogue has the type. */
async function providerOf(cluster: string, type: string, signal: AbortSignal): Promise<Provider | null> {
  for (const provider of PROVIDERS) {
    const { instanceTypes } = await request(TypeOffersDocument, { cluster, provider, search: type }, signal);
    if (instanceTypes.nodes.some(({ name }) => name === type)) return provider;
  }
  return null;
}

interface Props {
  /** The pool's own type. The list starts with its family. */
  present: string;
  picked: string[];
  onChange: (picked: string[]) => void;
}

/** Offers the catalogue's types, and takes any other by its name. */
export function TypePicker({ present, picked, onChange }: Props): JSX.Element {
  const { cluster } = useScope();
  const [typed, setTyped] = useState('');
  const search = useSettled(typed).trim() || (/^(Standard_|ecs\.)?[^._-]*[._-]?/.exec(present)?.[0] ?? '');
  const provider = useLoad(
    useCallback((signal: AbortSignal) => providerOf(cluster, present, signal), [cluster, present]),
  ).data;
  const offers = useQuery(TypeOffersDocument, provider ? { cluster, provider, search } : null).data?.instanceTypes
    .nodes;
  const toggle = (name: string): void =>
    onChange(picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name]);
  const own = typed.trim();
  return (
    <div class="stack tight">
      <Search label="Search instance types" value={typed} onChange={setTyped} />
      {offers && (
        <RowGrid
          label="Types to compare"
          class="picker"
          rows={offers}
          height={7}
          isSelected={({ name }) => picked.includes(name)}
          onToggle={({ name }) => toggle(name)}
        >
          {({ name, vcpu, memory }) => (
            <>
              <Cell class="order">{picked.includes(name) && picked.indexOf(name) + 1}</Cell>
              <Cell title={name}>{name}</Cell>
              <Cell class="muted small">
                {number(vcpu)} CPU, {bytes(memory)}
              </Cell>
            </>
          )}
        </RowGrid>
      )}
      {own !== '' && !offers?.length && !picked.includes(own) && (
        <button type="button" onClick={() => toggle(own)}>
          Add {own}
        </button>
      )}
      {picked.length > 0 && (
        <div class="row">
          {picked.map((name) => (
            <button
              key={name}
              type="button"
              class="picked-type"
              aria-label={`Remove ${name}`}
              onClick={() => toggle(name)}
            >
              {name} ×
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

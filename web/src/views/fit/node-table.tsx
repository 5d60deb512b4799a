import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { NodeVerdict, Reason, WorkloadFit } from '../../../../src/engine/contract/fit.js';
import { matcher, Search, Segmented } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { refusalsOf } from './funnel-steps.js';
import { type NodeRow, nodeRows } from './node-rows.js';

const FILTERS = { all: 'All', feasible: 'Feasible', refused: 'Refused' };

function searchTextOf({ node: { name, reasons, furtherReasons, limitedBy }, words }: NodeRow): string {
  const all = [...reasons, ...furtherReasons, ...limitedBy];
  return [name, words, ...all.flatMap(({ plugin, message, detail }) => [plugin, message, detail])].join(' ');
}

function Reasons({ title, reasons }: { title: string; reasons: Reason[] }): JSX.Element | null {
  if (reasons.length === 0) return null;
  return (
    <>
      <dt>{title}</dt>
      <dd>
        {reasons.map(({ message, detail }) => (
          <p key={message + detail}>
            {message} <span class="muted">{detail}</span>
          </p>
        ))}
      </dd>
    </>
  );
}

function NodeDetail({ node }: { node: NodeVerdict }): JSX.Element {
  const refusals = refusalsOf(node);
  return (
    <dl>
      <dt>Node</dt>
      <dd>{node.name}</dd>
      <Reasons title="Refuses at first" reasons={refusals} />
      <Reasons title="Would also fail" reasons={node.furtherReasons.filter((reason) => !refusals.includes(reason))} />
      <Reasons title="Refuses in the end" reasons={node.limitedBy} />
      {node.scores.length > 0 && (
        <>
          <dt>Scores</dt>
          <dd>{node.scores.map(({ plugin, score }) => `${plugin} ${score}`).join(' · ')}</dd>
        </>
      )}
    </dl>
  );
}

export function NodeTable({ fit }: { fit: WorkloadFit }): JSX.Element {
  const [search, setSearch] = useState('');
  const [filter, setFilter] = useState<keyof typeof FILTERS>('all');
  const ranked = useMemo(() => nodeRows(fit).map((row) => ({ ...row, text: searchTextOf(row) })), [fit]);
  const rows = useMemo(() => {
    const matches = matcher(search);
    return ranked.filter(
      ({ tone, text }) => (filter === 'all' || (tone === 'bad') === (filter === 'refused')) && matches(text),
    );
  }, [ranked, search, filter]);

  return (
    <Card
      title="Nodes"
      tools={
        <>
          <Search label="Search names and reasons" value={search} onChange={setSearch} />
          <Segmented label="Nodes to show" options={FILTERS} value={filter} onChange={setFilter} />
        </>
      }
    >
      <RowGrid
        label="Node verdicts"
        class="verdicts fit-nodes"
        rows={rows}
        height={12}
        header={
          <>
            <Heading>Node</Heading>
            <Heading class="figure">Replicas</Heading>
            <Heading class="figure">Score</Heading>
            <Heading>Reasons</Heading>
          </>
        }
        detail={({ node }) => <NodeDetail node={node} />}
      >
        {({ node, tone, words }) => (
          <>
            <Cell title={node.name}>
              <span class={`dot ${tone}`} />
              {node.name}
            </Cell>
            <Cell class="figure">{node.placed || ''}</Cell>
            <Cell class="figure">{node.score}</Cell>
            <Cell class="muted" title={words}>
              {words}
            </Cell>
          </>
        )}
      </RowGrid>
    </Card>
  );
}

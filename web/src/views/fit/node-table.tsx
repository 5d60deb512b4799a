import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { NodeVerdictFragment, ReasonFragment } from '../../generated/graphql.js';
import { matcher, Search, Segmented } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';

const FILTERS = { all: 'All', feasible: 'Feasible', refused: 'Refused' };

const wordsOf = (reasons: ReasonFragment[]): string =>
  reasons.map(({ message, detail }) => detail || message).join(' · ');

function searchTextOf({ name, reasons, furtherReasons, limitedBy }: NodeVerdictFragment): string {
  const all = [...reasons, ...furtherReasons, ...limitedBy];
  return [name, ...all.flatMap(({ plugin, message, detail }) => [plugin, message, detail])].join(' ');
}

function Reasons({ title, reasons }: { title: string; reasons: ReasonFragment[] }): JSX.Element | null {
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

function NodeDetail({ node }: { node: NodeVerdictFragment }): JSX.Element {
  return (
    <dl>
      <dt>Node</dt>
      <dd>{node.name}</dd>
      <Reasons title="Refused for" reasons={node.reasons} />
      <Reasons title="Would also fail" reasons={node.furtherReasons} />
      <Reasons title="Takes no more for" reasons={node.feasible ? node.limitedBy : []} />
      {node.scores.length > 0 && (
        <>
          <dt>Scores</dt>
          <dd>{node.scores.map(({ plugin, score }) => `${plugin} ${score}`).join(' · ')}</dd>
        </>
      )}
    </dl>
  );
}

export function NodeTable({ nodes }: { nodes: NodeVerdictFragment[] }): JSX.Element {
  const [search, setSearch] = useState('');
  const [filter, setFilter] = useState<keyof typeof FILTERS>('all');
  const ranked = useMemo(
    () =>
      nodes
        .toSorted((a, b) => b.placed - a.placed || (b.score ?? -1) - (a.score ?? -1))
        .map((node) => ({ node, text: searchTextOf(node) })),
    [nodes],
  );
  const rows = useMemo(() => {
    const matches = matcher(search);
    return ranked.filter(
      ({ node, text }) => (filter === 'all' || node.feasible === (filter === 'feasible')) && matches(text),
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
        class="verdicts"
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
        {({ node }) => (
          <>
            <Cell title={node.name}>
              <span class={`dot ${node.feasible ? 'good' : 'bad'}`} />
              {node.name}
            </Cell>
            <Cell class="figure">{node.placed || ''}</Cell>
            <Cell class="figure">{node.score}</Cell>
            <Cell class="muted">
              {node.feasible
                ? node.limitedBy.length > 0
                  ? `Then full: ${wordsOf(node.limitedBy)}`
                  : 'Passes every rule'
                : wordsOf(node.reasons)}
            </Cell>
          </>
        )}
      </RowGrid>
    </Card>
  );
}

import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useScope } from '../../api/scope.js';
import { useQuery } from '../../api/use-query.js';
import { type NodeFragment, NodesDocument, OverviewDocument, type OverviewQuery } from '../../generated/graphql.js';
import { age, date } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Warnings } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { DeleteUpload } from '../history/delete-upload.js';
import { HistoryCard } from '../history/history-card.js';
import { Capacity } from './capacity.js';
import { DOUBTS } from './doubts.js';
import { Findings } from './findings.js';
import { HeatMap } from './heat-map.js';
import { MOST_NAMED } from './tiles.js';
import { Totals } from './totals.js';

function Doubts({ cluster, id, warnings }: { cluster: string } & OverviewQuery['snapshot']): JSX.Element {
  return (
    <>
      {warnings
        .filter(({ code }) => DOUBTS.has(code))
        .map(({ code, message }) => (
          <section key={code} class="notice warn doubt" aria-label={DOUBTS.get(code)}>
            <div>
              <strong>{DOUBTS.get(code)}</strong>
              <p>{message}</p>
            </div>
            {code === 'NO_NODE_IN_COMMON' && <DeleteUpload cluster={cluster} id={id} then="cluster" />}
          </section>
        ))}
    </>
  );
}

function Details({ cluster, all }: { cluster: string; all: readonly NodeFragment[] }): JSX.Element {
  const nodes = useMemo(() => all.filter(({ serverless }) => !serverless), [all]);
  return (
    <div class="stack">
      <div class={nodes.length <= MOST_NAMED / 2 ? 'halves' : 'stack'}>
        <HeatMap nodes={nodes} />
        <HistoryCard cluster={cluster} onPick={(at) => location.assign(linkTo('history', { cluster, at }))}>
          <a href={linkTo('history', { cluster })}>Snapshots, and what changed between them</a>
        </HistoryCard>
      </div>
      <div class="halves">
        <Capacity nodes={nodes} grouping="pool" />
        <Capacity nodes={nodes} grouping="zone" />
      </div>
    </div>
  );
}

export function ClusterView({ cluster }: { cluster: string }): JSX.Element {
  const variables = { cluster, snapshot: useScope().snapshot };
  const overview = useQuery(OverviewDocument, variables);
  const nodes = useQuery(NodesDocument, variables);
  return (
    <Await loaded={overview}>
      {({ snapshot }) => (
        <div class="stack">
          <div class="row spread">
            <div>
              <h1>{cluster}</h1>
              <p class="muted">
                {snapshot.kubernetesVersion && `Kubernetes ${snapshot.kubernetesVersion} · `}
                Snapshot of {date(snapshot.takenAt)}, {age(snapshot.takenAt)}
              </p>
            </div>
            <a class="button" href={linkTo('upload', { cluster })}>
              Upload a dump
            </a>
          </div>
          <Doubts cluster={cluster} {...snapshot} />
          <Totals />
          <Await loaded={nodes}>{({ nodeRows }) => <Details cluster={cluster} all={nodeRows} />}</Await>
          <Findings />
          <Warnings warnings={snapshot.warnings.filter(({ code }) => !DOUBTS.has(code))} />
        </div>
      )}
    </Await>
  );
}

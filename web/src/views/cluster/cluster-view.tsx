import type { JSX } from 'preact';
import { useQuery } from '../../api/use-query.js';
import { OverviewDocument } from '../../generated/graphql.js';
import { date, plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Warnings } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { Capacity, Totals } from './capacity.js';
import { Findings } from './findings.js';
import { HeatMap, MOST_NAMED } from './heat-map.js';
import { History } from './history.js';

export function ClusterView({ cluster }: { cluster: string }): JSX.Element {
  const loaded = useQuery(OverviewDocument, { cluster });
  return (
    <Await loaded={loaded}>
      {({ snapshot: { counts, kubernetesVersion, takenAt, warnings } }) => (
        <div class="stack">
          <div class="row spread">
            <div>
              <h1>{cluster}</h1>
              <p class="muted">
                {plural(counts.nodes, 'node')} · {plural(counts.pods, 'pod')} ·{' '}
                {kubernetesVersion && `Kubernetes ${kubernetesVersion} · `}Snapshot of {date(takenAt)}
              </p>
            </div>
            <a class="button" href={linkTo('upload', { cluster })}>
              Upload a dump
            </a>
          </div>
          <Totals cluster={cluster} />
          <div class={counts.nodes <= MOST_NAMED ? 'halves' : 'stack'}>
            <HeatMap cluster={cluster} />
            <History cluster={cluster} />
          </div>
          <div class="halves">
            <Capacity cluster={cluster} grouping="pool" />
            <Capacity cluster={cluster} grouping="zone" />
          </div>
          <Findings cluster={cluster} />
          <Warnings warnings={warnings} />
        </div>
      )}
    </Await>
  );
}

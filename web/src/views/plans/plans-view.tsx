import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Safety } from '../../../../src/engine/headline/index.js';
import { useQuery } from '../../api/use-query.js';
import { PlansDocument, type PlansQuery } from '../../generated/graphql.js';
import { age, date, plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Badge, Card } from '../../ui/parts.js';
import { Await, Empty } from '../../ui/states.js';
import { SAFETY_TONES } from '../../ui/verdict.js';
import { Assumptions } from './assumptions.js';

const SAFETY_WORDS: Readonly<Record<Safety, string>> = { SAFE: 'Good', CAUTION: 'Caution', DANGER: 'Danger' };

type Plan = PlansQuery['cluster']['plans']['nodes'][number];

/** Without a summary it claims no result, since a drain that completes may still take a service down. */
function Row({ cluster, plan }: { cluster: string; plan: Plan }): JSX.Element {
  const { id, question, summary, createdAt, snapshot } = plan;
  return (
    <li>
      <Badge tone={summary ? SAFETY_TONES[summary.safety] : 'plain'}>
        {summary ? SAFETY_WORDS[summary.safety] : 'Saved'}
      </Badge>
      <div>
        <a href={linkTo(`plans/${id}`, { cluster })}>{summary?.subject ?? `A ${question} plan`}</a>
        <p>{summary?.headline ?? 'Open it for its result.'}</p>
        <Assumptions items={summary?.assumptions ?? []} />
        <p class="muted small">
          Saved on {date(createdAt)} · Snapshot taken {age(snapshot.takenAt)}
          {summary && ` · ${summary.warnings === 0 ? 'No warnings' : plural(summary.warnings, 'warning')}`}
        </p>
      </div>
    </li>
  );
}

export function PlansView({ cluster }: { cluster: string }): JSX.Element {
  const [cursors, setCursors] = useState<(string | null)[]>([]);
  const loaded = useQuery(PlansDocument, { cluster, after: cursors.at(-1) });
  return (
    <Await loaded={loaded}>
      {({ cluster: { plans } }) =>
        plans.nodes.length === 0 ? (
          <Empty title="No saved plans yet">
            Ask about a <a href={linkTo('fit', { cluster })}>fit</a> or a{' '}
            <a href={linkTo('drain', { cluster })}>drain</a>, then choose “Save and share”.
          </Empty>
        ) : (
          <div class="plans">
            <Card
              title="Saved plans"
              tools={
                <>
                  {cursors.length > 0 && <button onClick={() => setCursors(cursors.slice(0, -1))}>Newer</button>}
                  {plans.pageInfo.hasNextPage && (
                    <button onClick={() => setCursors([...cursors, plans.pageInfo.endCursor])}>Older</button>
                  )}
                </>
              }
            >
              <ul class="list">
                {plans.nodes.map((plan) => (
                  <Row key={plan.id} cluster={cluster} plan={plan} />
                ))}
              </ul>
            </Card>
          </div>
        )
      }
    </Await>
  );
}

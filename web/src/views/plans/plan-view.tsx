import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useQuery } from '../../api/use-query.js';
import { PlanAnswerDocument, PlanDocument, type PlanQuery } from '../../generated/graphql.js';
import { date, plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Card, Copyable } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { DrainResult } from '../drain/drain-result.js';
import { FitResult } from '../fit/fit-result.js';

/** For the questions that have no view of their own. */
function RawAnswer({ id }: { id: string }): JSX.Element {
  const loaded = useQuery(PlanAnswerDocument, { id });
  return (
    <Card title="Answer">
      <Await loaded={loaded}>{({ plan }) => <pre tabIndex={0}>{JSON.stringify(plan.answer, null, 2)}</pre>}</Await>
    </Card>
  );
}

function Answer({ id, plan }: { id: string; plan: PlanQuery['plan'] }): JSX.Element {
  const [fit, drain] = [plan.fit ?? plan.explain, plan.drain ?? plan.upgrade];
  if (fit) return <FitResult answer={fit} />;
  return drain ? <DrainResult answer={drain} /> : <RawAnswer id={id} />;
}

function Question({ request }: { request: unknown }): JSX.Element {
  const { manifest, ...options } = request as { manifest?: string };
  return (
    <Card title="Question">
      <pre tabIndex={0}>{JSON.stringify(options, null, 2)}</pre>
      {manifest && <pre tabIndex={0}>{manifest}</pre>}
    </Card>
  );
}

/** Whoever opens the link must not take the answer for one about the cluster as it is. */
function WhatIf({ request }: { request: unknown }): JSX.Element | null {
  const { changes = [], patches = [] } = request as { changes?: unknown[]; patches?: unknown[] };
  const count = changes.length + patches.length;
  if (count === 0) return null;
  return (
    <p class="notice info">
      This answer assumes {plural(count, 'change')} to the cluster or the manifest, as the question lists.
    </p>
  );
}

export function PlanView({ id }: { id: string }): JSX.Element {
  const loaded = useQuery(PlanDocument, { id });
  const cluster = loaded.data?.plan.cluster;
  useEffect(() => {
    // A link need not name the cluster, but the tabs lead on to the plan's own.
    if (cluster) location.replace(linkTo(`plans/${id}`, { cluster }));
  }, [id, cluster]);

  return (
    <Await loaded={loaded}>
      {({ plan }) => (
        <div class="split wide">
          <div class="stack">
            <Card title={`Saved ${plan.question} plan`}>
              <p class="muted">
                Saved on {date(plan.createdAt)}, from the snapshot of {plan.cluster} taken on{' '}
                {date(plan.snapshot.takenAt)}. Anyone who may read this cluster can open the link.
              </p>
              <Copyable label="Link to this plan" text={location.href} />
            </Card>
            <Question request={plan.request} />
          </div>
          <div class="stack">
            <WhatIf request={plan.request} />
            <Answer id={id} plan={plan} />
          </div>
        </div>
      )}
    </Await>
  );
}

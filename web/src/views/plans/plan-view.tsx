import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { AnswerOf, InputOf, QuestionName } from '../../api/ask.js';
import { useRest } from '../../api/use-query.js';
import { date } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Card, Copyable } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { AnswerVerdict } from '../../ui/verdict.js';
import { type Result, RESULTS } from './results.js';

interface Plan<Name extends QuestionName = QuestionName> {
  cluster: string;
  question: Name;
  createdAt: string;
  request: InputOf<Name>;
  answer: AnswerOf<Name>;
}

function SavedAnswer<Name extends QuestionName>({ question, request, answer, createdAt }: Plan<Name>): JSX.Element {
  const Details: Result<Name> | undefined = RESULTS[question];
  return (
    <div class="stack">
      <AnswerVerdict name={question} request={request} answer={answer} askedAt={createdAt} />
      {Details && <Details answer={answer} request={request} />}
    </div>
  );
}

export function PlanView({ id }: { id: string }): JSX.Element {
  const loaded = useRest<Plan>(`v1/plans/${encodeURIComponent(id)}`);
  const cluster = loaded.data?.cluster;
  useEffect(() => {
    // A link need not name the cluster, but the navigation leads on to the plan's own.
    if (cluster) location.replace(linkTo(`plans/${id}`, { cluster }));
  }, [id, cluster]);

  return (
    <Await loaded={loaded}>
      {(plan) => (
        <div class="stack">
          <Card title={`Saved ${plan.question} plan`}>
            <p class="muted">Saved on {date(plan.createdAt)}. Anyone who may read this cluster can open the link.</p>
            <Copyable label="Link to this plan" text={location.href} />
          </Card>
          <SavedAnswer {...plan} />
        </div>
      )}
    </Await>
  );
}

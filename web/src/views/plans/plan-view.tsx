import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { assumptionsOf, subjectOf } from '../../../../src/engine/headline/index.js';
import type { AnswerOf, InputOf, QuestionName } from '../../api/ask.js';
import { useRest } from '../../api/use-query.js';
import { date } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Copyable, Warnings } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { AnswerVerdict } from '../../ui/verdict.js';
import { Assumptions } from './assumptions.js';
import { type Result, RESULTS } from './results.js';

interface Plan<Name extends QuestionName = QuestionName> {
  cluster: string;
  question: Name;
  createdAt: string;
  request: InputOf<Name>;
  answer: AnswerOf<Name>;
}

function Json({ title, value }: { title: string; value: object }): JSX.Element {
  const { manifest, ...fields } = value as { manifest?: string };
  return (
    <details class="card">
      <summary>{title}</summary>
      <div class="stack tight">
        <pre tabIndex={0}>{JSON.stringify(fields, null, 2)}</pre>
        {manifest && <pre tabIndex={0}>{manifest}</pre>}
      </div>
    </details>
  );
}

function SavedPlan<Name extends QuestionName>(plan: Plan<Name>): JSX.Element {
  const { cluster, question, request, answer, createdAt } = plan;
  const Details: Result<Name> | undefined = RESULTS[question];
  return (
    <div class="stack">
      <section class="card stack" aria-label="Saved plan">
        <div>
          <h1>{subjectOf(question, answer, request)}</h1>
          <p class="muted">
            Saved on {date(createdAt)}, from the snapshot of {cluster} taken on {date(answer.snapshot.takenAt)}. Anyone
            who may read this cluster can open the link.
          </p>
        </div>
        <Assumptions items={assumptionsOf(request)} />
        <Copyable label="Link to this plan" text={location.href} />
      </section>
      <AnswerVerdict name={question} request={request} answer={answer} askedAt={createdAt} />
      {Details ? <Details answer={answer} request={request} /> : <Warnings warnings={answer.warnings} />}
      <Json title="The question, as it was asked" value={request} />
      {!Details && <Json title="The whole answer" value={answer} />}
    </div>
  );
}

export function PlanView({ id }: { id: string }): JSX.Element {
  const loaded = useRest<Plan>(`v1/plans/${encodeURIComponent(id)}?withDefaults=true`);
  const cluster = loaded.data?.cluster;
  useEffect(() => {
    // A link need not name the cluster, but the navigation leads on to the plan's own.
    if (cluster) location.replace(linkTo(`plans/${id}`, { cluster }));
  }, [id, cluster]);

  return <Await loaded={loaded}>{(plan) => <SavedPlan {...plan} />}</Await>;
}

import type { Command } from 'commander';
import { type AnswerOf, type QuestionName, QUESTIONS } from '../../engine/contract/catalog.js';
import { type Circumstances, concernsOf, isConcern } from '../../engine/headline/index.js';
import type { Plan } from '../../server/plans/plans.schemas.js';
import { withNulls } from '../../server/platform/schema/nulls.js';
import {
  addClusterFlags,
  addLimitFlag,
  addOutputFlag,
  addServerFlags,
  type ClusterFlags,
  type ListFlags,
  type OutputFlags,
  type ServerFlags,
} from '../flags.js';
import type { Report } from '../output/report.js';
import { reportOf } from '../reports/by-question.js';
import { closingBlocks } from '../reports/common.js';
import { withHeadline } from '../reports/headline.js';
import { plansReport } from '../reports/stored.js';
import { CliError, type Session } from '../session.js';
import { onCluster } from '../sources/remote-planner.js';
import { clusterPath, Server } from '../sources/server.js';

interface PlanDetail extends Plan {
  readonly request: Circumstances['request'];
  readonly answer: AnswerOf<QuestionName>;
}

const ID = ['<id>', "the plan's id, or its link"] as const;
const planPath = (idOrLink: string): string => `plans/${encodeURIComponent(idOrLink.replace(/^.*\/plans\//, ''))}`;

export function addPlansCommands(program: Command, session: Session): void {
  const plans = program
    .command('plans')
    .alias('plan')
    .description('List, show and delete the answers that --save stored');

  const list = plans.command('list', { isDefault: true }).description("List a cluster's plans, newest first");
  addClusterFlags(addOutputFlag(addLimitFlag(list))).action(async (flags: ClusterFlags & OutputFlags & ListFlags) => {
    const newest = await onCluster(flags, session, ({ server, cluster }) =>
      server.list<Plan>(clusterPath(cluster, 'plans'), {}, flags.limit),
    );
    session.print(flags.output, newest, () => plansReport(newest, flags.limit));
  });

  const show = plans.command('show').description('Show a plan as it was answered');
  addServerFlags(addOutputFlag(show.argument(...ID))).action(async (id: string, flags: ServerFlags & OutputFlags) => {
    const server = new Server(flags, session);
    const plan = await server.request<PlanDetail>('GET', planPath(id));
    session.print(flags.output, plan, (isWide) => planReport(plan, server.linkTo(plan.id), isWide));
  });

  const remove = plans.command('delete').description('Delete a plan');
  addServerFlags(remove.argument(...ID)).action(async (id: string, flags: ServerFlags) => {
    await new Server(flags, session).request('DELETE', planPath(id));
    session.note(`Deleted the plan ${id}.`);
  });
}

function isQuestion(name: string): name is QuestionName {
  return Object.hasOwn(QUESTIONS, name);
}

function planReport({ question, request, answer: stored }: PlanDetail, link: string, isWide: boolean): Report {
  if (!isQuestion(question)) throw new CliError(`This release does not know the question ${question}. Try -o yaml.`);
  // An earlier release's answer lacks the fields that have come since.
  const answer = withNulls(QUESTIONS[question].answer, stored);
  const warnings = answer.warnings.filter((warning) => isWide || !isConcern(warning));
  return [
    ...withHeadline(reportOf(question, answer, isWide), concernsOf(question, answer, { request }), [], isWide),
    ...closingBlocks({ ...answer, warnings }, link, isWide),
  ];
}

import type { Type } from '@nestjs/common';
import { Info, Resolver } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { z } from 'zod';
import { Caller, Requires } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { clusterName } from '../platform/schema/cluster-name.js';
import { type QuestionContract, type QuestionName, QUESTIONS } from '../../engine/contract/catalog.js';
import { type Job, job } from '../jobs/jobs.schemas.js';
import { type Asking, JobsService } from '../jobs/jobs.service.js';
import { ArgsOf, MutationOf, QueryOf } from '../platform/graphql/decorators.js';
import { projectionOf, selects } from '../platform/graphql/selection.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { fieldsOf } from '../platform/schema/inspect.js';
import { parseInput } from '../platform/schema/parse.js';
import { mutationName, QuestionsService } from './questions.service.js';

/** A question takes a worker, so one request may hold only a few dozen. */
export const QUESTION_COST = 50_000;

interface QuestionArgs {
  readonly cluster: string;
  readonly verdicts?: boolean;
}

export function resolverFor(name: QuestionName): Type {
  const contract: QuestionContract = QUESTIONS[name];
  const { save: _, ...fields } = fieldsOf(contract.request);
  const args = z.strictObject({ cluster: clusterName, ...fields });
  const jobArgs = z.strictObject({ cluster: clusterName, ...fieldsOf(contract.request) });
  const description = contract.request.description ?? name;

  @Resolver()
  class QuestionResolver {
    constructor(
      private readonly questions: QuestionsService,
      private readonly jobs: JobsService,
    ) {}

    @QueryOf(contract.answer, description, { name, cost: QUESTION_COST })
    ask(
      @ArgsOf(args) { cluster, ...request }: QuestionArgs,
      @Caller() caller: Principal,
      @RequestedBy() requester: Requester,
      @Info() info: GraphQLResolveInfo,
    ): Promise<unknown> {
      // The verdicts are most of the work of a small fit on a large cluster.
      if (request.verdicts && !selects(info, 'workloads', 'nodes')) request.verdicts = false;
      return this.answer({ caller, cluster, requester }, request, info);
    }

    @Requires('UPLOAD')
    @MutationOf(contract.answer, `${description} Saves the plan, as \`planId\`.`, {
      name: mutationName('save', name),
      cost: QUESTION_COST,
    })
    save(
      @ArgsOf(args) { cluster, ...request }: QuestionArgs,
      @Caller() caller: Principal,
      @RequestedBy() requester: Requester,
      @Info() info: GraphQLResolveInfo,
    ): Promise<unknown> {
      return this.answer({ caller, cluster, requester }, { ...request, save: true }, info);
    }

    @MutationOf(job, `${description} Starts it as a job.`, { name: mutationName('start', name), cost: QUESTION_COST })
    start(
      @ArgsOf(jobArgs) { cluster, ...given }: QuestionArgs,
      @Caller() caller: Principal,
      @RequestedBy() requester: Requester,
    ): Promise<Job> {
      return this.jobs.start({ caller, cluster, name, request: parseInput(contract.request, given), requester });
    }

    private async answer(
      asking: Omit<Asking, 'name' | 'request'>,
      given: object,
      info: GraphQLResolveInfo,
    ): Promise<unknown> {
      // The arguments were checked one by one; the request's own schema has the rules that span several.
      const request = parseInput(contract.request, given);
      return JSON.parse((await this.questions.ask({ ...asking, name, request }, projectionOf(info))).toString());
    }
  }
  return QuestionResolver;
}

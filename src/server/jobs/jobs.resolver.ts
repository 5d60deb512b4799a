import type { Type } from '@nestjs/common';
import { Context, Info, Parent } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { QUESTIONS } from '../../engine/contract/catalog.js';
import { AnswerReader } from '../answers/answer-reader.js';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { QUESTION_NAMES } from '../plans/plans.schemas.js';
import { ArgsOf, FieldOf, MutationOf, QueryOf, ResolverOf } from '../platform/graphql/decorators.js';
import type { RawJson } from '../platform/graphql/raw-json.js';
import { projectionOf } from '../platform/graphql/selection.js';
import type { GraphqlContext } from '../platform/http/graphql-context.js';
import { type Connection, type PageArgs, pageArgs } from '../platform/paging.js';
import { type Job, job, jobAnswer, jobArgs, jobConnection } from './jobs.schemas.js';
import { JobsService } from './jobs.service.js';

/** An answer can have megabytes. */
const BODY = { cost: 2000 };

@ResolverOf(job)
export class JobsResolver {
  constructor(
    private readonly service: JobsService,
    private readonly reader: AnswerReader,
  ) {}

  @QueryOf(job, 'A question that is answered in the background.')
  job(@Caller() caller: Principal, @ArgsOf(jobArgs) { id }: { id: string }): Promise<Job> {
    return this.service.get(caller, id);
  }

  @QueryOf(jobConnection, "The caller's jobs, and all those of the clusters where it is ADMIN, newest first.")
  jobs(@Caller() caller: Principal, @ArgsOf(pageArgs) page: PageArgs): Promise<Connection<Job>> {
    return this.service.list(caller, page);
  }

  @FieldOf(jobAnswer.nullable(), 'The answer, once it has one. The field named after the question has it typed.', BODY)
  async answer(
    @Parent() { id, hasAnswer }: Job,
    @Caller() caller: Principal,
    @Context() context: GraphqlContext,
  ): Promise<RawJson | null> {
    return hasAnswer ? this.reader.whole((await this.service.answerOf(caller, id)).load, context) : null;
  }

  @MutationOf(job, 'Cancels a job, unless it has ended.')
  cancelJob(@Caller() caller: Principal, @ArgsOf(jobArgs) { id }: { id: string }): Promise<Job> {
    return this.service.cancel(caller, id);
  }
}

/** Gives a job a typed field for each question, such as `job { drain { outcome } }`. */
export const jobAnswerResolvers = QUESTION_NAMES.map((name): Type => {
  const description = `The answer, if the question was \`${name}\` and the job has one.`;

  @ResolverOf(job)
  class JobAnswerResolver {
    constructor(
      private readonly service: JobsService,
      private readonly reader: AnswerReader,
    ) {}

    @FieldOf(QUESTIONS[name].answer.nullable(), description, { ...BODY, name })
    async typedAnswer(
      @Parent() { id, question, hasAnswer }: Job,
      @Caller() caller: Principal,
      @Context() context: GraphqlContext,
      @Info() info: GraphQLResolveInfo,
    ): Promise<unknown> {
      if (question !== name || !hasAnswer) return null;
      return this.reader.fields(await this.service.answerOf(caller, id), projectionOf(info), context);
    }
  }
  return JobAnswerResolver;
});

import type { Type } from '@nestjs/common';
import { Context, Info, Parent } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { z } from 'zod';
import { AnswerReader } from '../answers/answer-reader.js';
import { Caller, Requires } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { type Cluster, cluster } from '../clusters/clusters.schemas.js';
import { type QuestionName, QUESTIONS } from '../../engine/contract/catalog.js';
import type { GraphqlContext } from '../platform/http/graphql-context.js';
import { ArgsOf, FieldOf, MutationOf, QueryOf, ResolverOf } from '../platform/graphql/decorators.js';
import type { RawJson } from '../platform/graphql/raw-json.js';
import { projectionOf, selectedBelow } from '../platform/graphql/selection.js';
import { type Connection, type PageArgs, pageArgs } from '../platform/paging.js';
import { type Plan, plan, planArgs, planBody, planConnection, QUESTION_NAMES } from './plans.schemas.js';
import { PlansService } from './plans.service.js';

/** An answer can have megabytes. */
const BODY = { cost: 2000 };

/** The field of an answer that a plan's `result` repeats. */
function resultField(name: QuestionName): string | undefined {
  const fields = ['verdict', 'outcome'].filter((field) => field in QUESTIONS[name].answer.shape);
  return fields.length === 1 ? fields[0] : undefined;
}

@ResolverOf(plan)
export class PlansResolver {
  constructor(
    private readonly service: PlansService,
    private readonly reader: AnswerReader,
  ) {}

  @QueryOf(plan, 'A saved question and answer.')
  plan(@Caller() caller: Principal, @ArgsOf(planArgs) { id }: { id: string }): Promise<Plan> {
    return this.service.get(caller, id);
  }

  @FieldOf(planBody.shape.request, 'The question. Its manifests have lost their secret fields.', BODY)
  request(@Parent() { id }: Plan, @Context() context: GraphqlContext): Promise<RawJson> {
    return this.reader.whole(() => this.service.bodyOf(id, 'request'), context);
  }

  @FieldOf(planBody.shape.answer, 'The answer, as it was given. The field named after the question has it typed.', BODY)
  answer(@Parent() { id }: Plan, @Context() context: GraphqlContext): Promise<RawJson> {
    return this.reader.whole(() => this.service.bodyOf(id, 'answer'), context);
  }

  @Requires('ADMIN')
  @MutationOf(z.string(), 'Deletes a saved plan, and returns its id.')
  async deletePlan(@Caller() caller: Principal, @ArgsOf(planArgs) { id }: { id: string }): Promise<string> {
    await this.service.delete(caller, id);
    return id;
  }
}

/** Gives a plan a typed field for each question, such as `plan { drain { outcome } }`. */
export const planAnswerResolvers = QUESTION_NAMES.map((name): Type => {
  @ResolverOf(plan)
  class PlanAnswerResolver {
    constructor(
      private readonly service: PlansService,
      private readonly reader: AnswerReader,
    ) {}

    @FieldOf(QUESTIONS[name].answer.nullable(), `The answer, if the question was \`${name}\`.`, { ...BODY, name })
    async typedAnswer(
      @Parent() { id, question, result }: Plan,
      @Context() context: GraphqlContext,
      @Info() info: GraphQLResolveInfo,
    ): Promise<unknown> {
      if (question !== name) return null;
      // Even a plan that has no outline yet need not be opened for this.
      const field = result === null ? undefined : resultField(name);
      if (field && selectedBelow(info).every((each) => [field, '__typename'].includes(each)))
        return { [field]: result };
      const answers = context.loader('planAnswer', (ids: readonly string[]) => this.service.answersOf(ids));
      return this.reader.fields(await answers.load(id), projectionOf(info), context);
    }
  }
  return PlanAnswerResolver;
});

@ResolverOf(cluster)
export class ClusterPlansResolver {
  constructor(private readonly service: PlansService) {}

  @FieldOf(planConnection, 'Its saved plans, newest first.')
  plans(@Parent() { name }: Cluster, @ArgsOf(pageArgs) page: PageArgs): Promise<Connection<Plan>> {
    return this.service.list(name, page);
  }
}

import type { Type } from '@nestjs/common';
import { Context, Parent } from '@nestjs/graphql';
import { z } from 'zod';
import { Caller, Requires } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { type Cluster, cluster } from '../clusters/clusters.schemas.js';
import { QUESTIONS } from '../../engine/contract/catalog.js';
import type { GraphqlContext } from '../platform/http/graphql-context.js';
import { ArgsOf, FieldOf, MutationOf, QueryOf, ResolverOf } from '../platform/graphql/decorators.js';
import { type Connection, type PageArgs, pageArgs } from '../platform/paging.js';
import { type Plan, plan, planArgs, type PlanBody, planBody, planConnection, QUESTION_NAMES } from './plans.schemas.js';
import { PlansService } from './plans.service.js';

/** An answer can have megabytes. */
const BODY = { cost: 2000 };

function loadBody(service: PlansService, { id }: Plan, context: GraphqlContext): Promise<PlanBody> {
  return context.loader('planBody', (ids: readonly string[]) => service.bodiesOf(ids)).load(id);
}

@ResolverOf(plan)
export class PlansResolver {
  constructor(private readonly service: PlansService) {}

  @QueryOf(plan, 'A saved question and answer.')
  plan(@Caller() caller: Principal, @ArgsOf(planArgs) { id }: { id: string }): Promise<Plan> {
    return this.service.get(caller, id);
  }

  @FieldOf(planBody.shape.request, 'The question. Its manifests have lost their secret fields.', BODY)
  async request(@Parent() parent: Plan, @Context() context: GraphqlContext): Promise<object> {
    return (await loadBody(this.service, parent, context)).request;
  }

  @FieldOf(planBody.shape.answer, 'The answer, as it was given. The field named after the question has it typed.', BODY)
  async answer(@Parent() parent: Plan, @Context() context: GraphqlContext): Promise<object> {
    return (await loadBody(this.service, parent, context)).answer;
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
    constructor(private readonly service: PlansService) {}

    @FieldOf(QUESTIONS[name].answer.nullable(), `The answer, if the question was \`${name}\`.`, { ...BODY, name })
    async typedAnswer(@Parent() parent: Plan, @Context() context: GraphqlContext): Promise<object | null> {
      return parent.question === name ? (await loadBody(this.service, parent, context)).answer : null;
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

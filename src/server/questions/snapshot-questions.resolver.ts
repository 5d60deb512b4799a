import { Info, Parent } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { z } from 'zod';
import { capacityAnswer, capacityFields } from '../../engine/contract/capacity.js';
import { findingsAnswer, findingsRequest } from '../../engine/contract/findings.js';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { RequestedBy } from '../auth/requester.js';
import type { Asking } from '../jobs/jobs.service.js';
import { ArgsOf, FieldOf, ResolverOf } from '../platform/graphql/decorators.js';
import { projectionOf } from '../platform/graphql/selection.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { type Snapshot, snapshot } from '../snapshots/snapshots.schemas.js';
import { QuestionsService } from './questions.service.js';

/** Low enough for both fields on a page of 100 clusters. */
const ENTRY = { cost: 5000 };

/** The questions that describe a snapshot as it is, as its own fields. */
@ResolverOf(snapshot)
export class SnapshotQuestionsResolver {
  constructor(private readonly questions: QuestionsService) {}

  @FieldOf(capacityAnswer, 'What is allocatable, requested and free in it.', ENTRY)
  capacity(
    @Parent() { cluster, id }: Snapshot,
    @ArgsOf(z.strictObject(capacityFields)) args: object,
    @Caller() caller: Principal,
    @RequestedBy() requester: Requester,
    @Info() info: GraphQLResolveInfo,
  ): Promise<unknown> {
    return this.answer({ caller, cluster, requester, name: 'capacity', request: { ...args, snapshot: id } }, info);
  }

  @FieldOf(findingsAnswer, 'The risks in it.', ENTRY)
  findings(
    @Parent() { cluster, id }: Snapshot,
    @ArgsOf(findingsRequest.pick({ severity: true, namespace: true })) args: object,
    @Caller() caller: Principal,
    @RequestedBy() requester: Requester,
    @Info() info: GraphQLResolveInfo,
  ): Promise<unknown> {
    return this.answer({ caller, cluster, requester, name: 'findings', request: { ...args, snapshot: id } }, info);
  }

  private async answer(asking: Asking, info: GraphQLResolveInfo): Promise<unknown> {
    return JSON.parse((await this.questions.ask(asking, projectionOf(info))).toString());
  }
}

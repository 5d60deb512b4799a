import { Resolver } from '@nestjs/graphql';
import { type DiffAnswer, diffAnswer } from '../../engine/contract/diff.js';
import { ArgsOf, QueryOf } from '../platform/graphql/decorators.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { QUESTION_COST } from '../questions/questions.resolver.js';
import {
  diffArgs,
  type DiffQuery,
  type HistoryAnswer,
  historyAnswer,
  historyArgs,
  type HistoryQuery,
} from './capacity.schemas.js';
import { DiffService } from './diff.service.js';
import { HistoryService } from './history.service.js';

@Resolver()
export class CapacityResolver {
  constructor(
    private readonly histories: HistoryService,
    private readonly diffs: DiffService,
  ) {}

  @QueryOf(historyAnswer, 'Gives capacity over time.', { cost: QUESTION_COST })
  history(@ArgsOf(historyArgs) { cluster, ...query }: HistoryQuery & { cluster: string }): Promise<HistoryAnswer> {
    return this.histories.history(cluster, query);
  }

  @QueryOf(diffAnswer, 'Compares two snapshots.', { cost: 2 * QUESTION_COST })
  diff(
    @ArgsOf(diffArgs) { cluster, ...query }: DiffQuery & { cluster: string },
    @RequestedBy() requester: Requester,
  ): Promise<DiffAnswer> {
    return this.diffs.diff(cluster, query, requester);
  }
}

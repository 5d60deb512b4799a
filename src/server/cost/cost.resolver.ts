import { Resolver } from '@nestjs/graphql';
import { ArgsOf, QueryOf } from '../platform/graphql/decorators.js';
import { QUESTION_COST } from '../questions/questions.resolver.js';
import { CostHistoryService } from './cost-history.service.js';
import { type CostHistoryAnswer, costHistoryAnswer, costHistoryArgs, type CostHistoryQuery } from './cost.schemas.js';

@Resolver()
export class CostHistoryResolver {
  constructor(private readonly histories: CostHistoryService) {}

  @QueryOf(costHistoryAnswer, 'Gives cost over time.', { cost: QUESTION_COST })
  costHistory(
    @ArgsOf(costHistoryArgs) { cluster, ...query }: CostHistoryQuery & { cluster: string },
  ): Promise<CostHistoryAnswer> {
    return this.histories.history(cluster, query);
  }
}

import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Survival, survival } from '../../engine/contract/consolidate.js';
import { addDrainFlags, drainFields, type KubectlDrainFlags } from '../drain-flags.js';
import { duration, offering, repeatable } from '../flags.js';
import { addQuestionFlags, answer, type QuestionFlags } from '../question.js';
import { consolidateReport } from '../reports/consolidate.js';
import type { Session } from '../session.js';

interface PoolMinimum {
  readonly pool: string;
  readonly nodes: number;
}

interface ConsolidateFlags extends QuestionFlags, KubectlDrainFlags {
  readonly pool?: readonly string[];
  readonly protect?: readonly string[];
  readonly minNodes?: readonly PoolMinimum[];
  readonly instanceType?: readonly string[];
  readonly newNodes: boolean;
  readonly matchKarpenter: boolean;
  readonly surviving?: readonly Survival[];
  readonly timeLimit?: number;
}

function poolMinimum(text: string, earlier: readonly PoolMinimum[] = []): PoolMinimum[] {
  const [, pool, nodes] = /^(.+)=(\d+)$/.exec(text) ?? [];
  if (pool === undefined) throw new InvalidArgumentError('Expected a pool and a number, such as general=3.');
  return [...earlier, { pool, nodes: Number(nodes) }];
}

function survived(text: string, earlier: readonly Survival[] = []): Survival[] {
  const { data } = survival.safeParse(text.toUpperCase());
  if (data === undefined) throw new InvalidArgumentError('Expected node, zone or peak.');
  return [...new Set([...earlier, data])];
}

export function addConsolidate(program: Command, session: Session): void {
  const command = program
    .command('consolidate')
    .description('Find the cheapest cluster that still works, and a safe way there')
    .option('--pool <name>', 'remove only nodes of this pool', repeatable)
    .option('--protect <node>', 'keep this node', repeatable)
    .option('--min-nodes <pool=count>', 'do not shrink a pool below this', poolMinimum)
    .option('--instance-type <name>', 'a type that may be added (default: those that the cluster has)', repeatable)
    .addOption(new Option('--no-new-nodes', 'only remove nodes').conflicts('instanceType'))
    .option(
      '--surviving <node|zone|peak>',
      'what every pod must still find a place in',
      offering(survival.options, survived),
    )
    .option('--no-match-karpenter', 'add no drain flag for a node that Karpenter would remove anyway')
    .option('--time-limit <duration>', 'give the best plan so far after this long', duration);
  addQuestionFlags(addDrainFlags(command)).action((flags: ConsolidateFlags) =>
    answer(
      {
        name: 'consolidate',
        request: () => ({
          ...drainFields(flags),
          pools: flags.pool,
          protectedNodes: flags.protect,
          minNodes: flags.minNodes,
          candidates: flags.newNodes ? flags.instanceType?.map((instanceType) => ({ instanceType })) : [],
          surviving: flags.surviving,
          matchKarpenter: flags.matchKarpenter,
          timeLimitSeconds: flags.timeLimit,
          context: flags.context,
        }),
        report: consolidateReport,
        isYes: ({ outcome }) => outcome !== 'CONSTRAINT_UNMET',
      },
      flags,
      session,
    ),
  );
}

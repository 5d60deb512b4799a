import { type Command, InvalidArgumentError } from 'commander';
import { decimal, duration, repeatable } from '../flags.js';
import { addQuestionFlags, answer, type QuestionFlags } from '../question.js';
import { peakReport } from '../reports/peak.js';
import type { Session } from '../session.js';
import { workloadNamed } from './capacity.js';

interface Override {
  readonly namespace: string | undefined;
  readonly workload: string;
  readonly replicas: number;
}

export interface PeakFlags extends QuestionFlags {
  readonly multiplier?: number;
  readonly namespace?: readonly string[];
  readonly set?: readonly Override[];
  readonly loseZone?: string;
  readonly nodeDeletedAfter?: number;
  readonly allowPreemption?: boolean;
}

export function addPeakFlags(command: Command): Command {
  return command
    .option('--multiplier <factor>', 'multiply the replicas instead, those of plain Deployments too', decimal)
    .option('-n, --namespace <name>', 'grow only the workloads of this namespace (default: all)', repeatable)
    .option('--set <workload=count>', "one workload's replicas, such as deploy/web=40 or shop/deploy/web=40", override)
    .option('--lose-zone <zone>', 'lose this zone as the peak starts')
    .option('--node-deleted-after <duration>', 'when its nodes are deleted, as a cloud does (default: never)', duration)
    .option('--allow-preemption', 'exit with 0 even if pods are preempted');
}

export function peakFields(flags: PeakFlags, fallback: string | undefined): object {
  return {
    multiplier: flags.multiplier,
    namespaces: flags.namespace,
    overrides: flags.set?.map(({ namespace, workload, replicas }) => ({
      workload: workloadNamed(workload, namespace ?? flags.namespace?.[0] ?? fallback),
      replicas,
    })),
    lostZone: flags.loseZone,
    nodeDeletedAfterSeconds: flags.nodeDeletedAfter,
  };
}

export function addPeak(program: Command, session: Session): void {
  const command = program
    .command('peak')
    .description('Tell what starts if every autoscaled workload goes to its maximum at once');
  addQuestionFlags(addPeakFlags(command)).action((flags: PeakFlags) =>
    answer(
      {
        name: 'peak',
        request: (fallback) => peakFields(flags, fallback),
        report: peakReport,
        isYes: ({ fits, preemptions, workloads }) =>
          fits && workloads.length > 0 && (preemptions.length === 0 || flags.allowPreemption === true),
      },
      flags,
      session,
    ),
  );
}

function override(text: string, earlier: readonly Override[] = []): Override[] {
  const [, namespace, workload, replicas] = /^(?:([^/=]+)\/(?=.*\/))?((?:[^/=]+\/)?[^/=]+)=(\d+)$/.exec(text) ?? [];
  if (workload === undefined) throw new InvalidArgumentError('Expected [NAMESPACE/]KIND/NAME=COUNT.');
  return [...earlier, { namespace, workload, replicas: Number(replicas) }];
}

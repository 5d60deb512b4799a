import type { Command } from 'commander';
import { kindNamed, WORKLOAD_KINDS } from '../../ingest/kind-names.js';
import { wholeNumber } from '../flags.js';
import {
  addManifestFlags,
  addQuestionFlags,
  answer,
  manifestOf,
  type ManifestFlags,
  type QuestionFlags,
} from '../question.js';
import { explainReport, fitReport, misfits } from '../reports/fit.js';
import type { Session } from '../session.js';
import { workloadNamed } from './capacity.js';
import type { FitAnswer } from '../../engine/contract/fit.js';

export interface FitFlags extends QuestionFlags, ManifestFlags {
  readonly replicas?: number;
  readonly restart?: boolean;
  readonly regressionsOnly?: boolean;
  readonly allowPreemption?: boolean;
}

const ALLOW_PREEMPTION = ['--allow-preemption', 'exit with 0 also where other pods must be preempted'] as const;

export function addFitFlags(command: Command): Command {
  return addManifestFlags(command, true)
    .option('--replicas <count>', 'override the replicas of a manifest with one workload', wholeNumber)
    .option('--restart', 'roll out even where the template is unchanged')
    .option(...ALLOW_PREEMPTION);
}

export function addFitCommands(program: Command, session: Session): void {
  const fit = program.command('fit').description('Tell whether a manifest fits, and why not on each node');
  addFitFlags(fit).option('--regressions-only', 'judge only what the manifest changes or makes worse');
  addQuestionFlags(fit).action(async (flags: FitFlags) => {
    const manifest = await manifestOf(flags, session);
    const { replicas, restart, regressionsOnly } = flags;
    await answer(
      {
        name: 'fit',
        request: (namespace) => ({
          manifest,
          namespace: flags.namespace ?? namespace,
          replicas,
          restart,
          regressionsOnly,
        }),
        report: fitReport,
        culprits: misfits,
        isYes: (result) => isYes(result, flags),
      },
      flags,
      session,
    );
  });

  const explain = program
    .command('explain')
    .description('Tell why a pod is Pending, or where it could go')
    .argument('[pod]', 'name, namespace/name, or a workload such as deploy/web (default: every Pending pod)')
    .option('-n, --namespace <name>', "the pod's namespace, or the only one to look in")
    .option(...ALLOW_PREEMPTION);
  addQuestionFlags(explain).action(async (argument: string | undefined, flags: FitFlags) => {
    await answer(
      {
        name: 'explain',
        request: (namespace = 'default') =>
          argument === undefined ? { namespace: flags.namespace } : subjectOf(argument, flags.namespace ?? namespace),
        report: explainReport,
        isYes: (result) => isYes(result, flags),
      },
      flags,
      session,
    );
  });
}

/** `jobs/report` may be a pod in the namespace `jobs`, or a Job. Only the snapshot can tell. */
function subjectOf(argument: string, namespace: string): object {
  const name = argument.replace(/^(?:pods?|po)\//, '');
  const [prefix = '', rest] = name.split('/');
  if (rest === undefined) return { pod: `${namespace}/${name}` };
  const kind = kindNamed(prefix) ?? kindNamed(prefix.replace(/\..*/, ''));
  // No namespace has a capital or a dot, so such a prefix is a custom kind.
  const mayBeKind = kind === undefined ? /[A-Z.]/.test(prefix) : WORKLOAD_KINDS.includes(kind);
  return { pod: name, workload: mayBeKind ? workloadNamed(name, namespace) : undefined };
}

function isYes({ verdict }: FitAnswer, { allowPreemption = false }: FitFlags): boolean {
  return (
    verdict === 'FITS' || verdict === 'FITS_AFTER_SCALE_UP' || (verdict === 'FITS_WITH_PREEMPTION' && allowPreemption)
  );
}

import type { Command } from 'commander';
import { severity, type Severity, type WorkloadTarget } from '../../engine/contract/common.js';
import { kindNamed } from '../../ingest/index.js';
import { addDrainFlags, drainFields, type KubectlDrainFlags } from '../drain-flags.js';
import { enumValue, repeatable, spelled, wholeNumber } from '../flags.js';
import {
  addManifestFlags,
  addQuestionFlags,
  answer,
  manifestOf,
  type ManifestFlags,
  type QuestionFlags,
} from '../question.js';
import { auditReport } from '../reports/audit.js';
import { capacityReport } from '../reports/capacity.js';
import { headroomReport } from '../reports/headroom.js';
import { podLimitsReport } from '../reports/max-pods.js';
import { scaleUpReport } from '../reports/scale-up.js';
import type { Session } from '../session.js';

interface HeadroomFlags extends QuestionFlags, ManifestFlags {
  readonly atLeast: number;
}

interface ScaleUpFlags extends QuestionFlags, ManifestFlags, KubectlDrainFlags {
  readonly replicas?: number;
  readonly drain?: readonly string[] | true;
  readonly pool?: readonly string[];
  readonly instanceType?: readonly string[];
  readonly like?: readonly string[];
}

interface AuditFlags extends QuestionFlags, ManifestFlags {
  readonly severity?: Severity;
  readonly regressionsOnly?: boolean;
}

export function addCapacityCommands(program: Command, session: Session): void {
  addCapacity(program, session);
  addHeadroom(program, session);
  addScaleUp(program, session);
  addAudit(program, session);
  addPodLimits(program, session);
}

function addCapacity(program: Command, session: Session): void {
  const command = program
    .command('capacity')
    .description('Show what is allocatable, requested and free')
    .option('--by <group>', "cluster, pool, zone, node, namespace or a node label's key (default: cluster)")
    .option('-l, --selector <labels>', 'count only these nodes');
  addQuestionFlags(command).action((flags: QuestionFlags & { by?: string; selector?: string }) => {
    const request = (): object => ({ groupBy: flags.by, selector: flags.selector });
    return answer({ name: 'capacity', request, report: capacityReport, isYes: () => true }, flags, session);
  });
}

function addHeadroom(program: Command, session: Session): void {
  const command = program
    .command('headroom')
    .description('Count how many more replicas fit, and tell what runs out first')
    .argument('[workload]', 'one that runs already, such as deploy/web; or give -f');
  addManifestFlags(command).option('--at-least <count>', 'exit with 1 if fewer fit', wholeNumber, 1);
  addQuestionFlags(command).action(async (workload: string | undefined, flags: HeadroomFlags) => {
    if ((workload === undefined) === (flags.filename === undefined)) {
      command.error('error: name a workload, or give a manifest with -f');
    }
    const manifest = await manifestOf(flags, session);
    await answer(
      {
        name: 'headroom',
        request(fallback) {
          const namespace = flags.namespace ?? fallback;
          return workload === undefined ? { manifest, namespace } : { workload: workloadNamed(workload, namespace) };
        },
        report: (result, isWide) => headroomReport(result, flags.atLeast, isWide),
        isYes: ({ workloads }) =>
          workloads.length > 0 && workloads.every(({ additionalReplicas }) => additionalReplicas >= flags.atLeast),
      },
      flags,
      session,
    );
  });
}

export function workloadNamed(argument: string, namespace = 'default'): WorkloadTarget {
  const slash = argument.indexOf('/');
  const type = slash < 0 ? 'Deployment' : argument.slice(0, slash);
  return {
    kind: kindNamed(type) ?? kindNamed(type.replace(/\..*/, '')) ?? type,
    namespace,
    name: argument.slice(slash + 1),
  };
}

function addScaleUp(program: Command, session: Session): void {
  const command = program
    .command('scale-up')
    .description('Find the nodes to add for a manifest, a drain or the Pending pods');
  addManifestFlags(command)
    .option('--replicas <count>', 'override the replicas of a manifest with one workload', wholeNumber)
    .option('--pool <name>', 'try nodes of this pool', repeatable)
    .option('--instance-type <name>', 'try nodes of this type', repeatable)
    .option('--like <node>', 'try copies of this node', repeatable)
    .optionsGroup('For a drain:')
    .option(
      '--drain [node]',
      'make room for the drain of this node, or of those that -l selects',
      (node: string, earlier: ScaleUpFlags['drain']) => repeatable(node, earlier === true ? [] : earlier),
    );
  addQuestionFlags(addDrainFlags(command).optionsGroup('Options:')).action(async (flags: ScaleUpFlags) => {
    const manifest = await manifestOf(flags, session);
    const candidates = (['pool', 'instanceType', 'like'] as const).flatMap((field) =>
      (flags[field] ?? []).map((name) => ({ [field]: name })),
    );
    const isDrain = flags.drain !== undefined || flags.selector !== undefined;
    await answer(
      {
        name: 'scaleUp',
        request: (namespace) => ({
          manifest,
          namespace: flags.namespace ?? (manifest === undefined ? undefined : namespace),
          replicas: flags.replicas,
          drain: isDrain ? drainFields(flags, flags.drain === true ? [] : flags.drain) : undefined,
          candidates: candidates.length > 0 ? candidates : undefined,
        }),
        report: scaleUpReport,
        isYes: ({ options }) => options.length > 0,
      },
      flags,
      session,
    );
  });
}

function addAudit(program: Command, session: Session): void {
  const levels = severity.options;
  const command = program
    .command('audit')
    .description('Find what will hurt at the next eviction or rollout, in the cluster or in a manifest');
  addManifestFlags(command, false, 'only findings in this namespace; with -f, the namespace of whatever names none')
    .option('--regressions-only', 'with -f: only the findings that are new, or graver')
    .option('--severity <level>', `only findings from this level up: ${spelled(levels)}`, enumValue(levels));
  addQuestionFlags(command).action(async (flags: AuditFlags) => {
    const manifest = await manifestOf(flags, session);
    await answer(
      {
        name: 'findings',
        request: (fallback) => ({
          manifest,
          namespace: flags.namespace ?? (manifest === undefined ? undefined : fallback),
          regressionsOnly: flags.regressionsOnly,
          severity: flags.severity,
        }),
        report: auditReport,
        isYes: ({ findings }) => findings.every((finding) => finding.severity !== 'ERROR'),
      },
      flags,
      session,
    );
  });
}

function addPodLimits(program: Command, session: Session): void {
  const command = program
    .command('pod-limits')
    .description("Compare each node's pod slots with its pod IPs")
    .option('-l, --selector <labels>', 'only these nodes');
  addQuestionFlags(command).action((flags: QuestionFlags & { selector?: string }) =>
    answer(
      { name: 'podLimits', request: () => ({ selector: flags.selector }), report: podLimitsReport, isYes: () => true },
      flags,
      session,
    ),
  );
}

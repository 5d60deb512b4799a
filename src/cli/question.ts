import { Option, type Command } from 'commander';
import { QUESTIONS, type AnswerOf, type QuestionName, type RequestOf } from '../engine/contract/catalog.js';
import { withFix } from '../engine/contract/common.js';
import type { QuestionOptions } from '../engine/contract/question.js';
import { conclude } from './conclude.js';
import { readFields, readManifests } from './files.js';
import {
  addClusterFlags,
  addOutputFlag,
  duration,
  repeatable,
  spelled,
  type ClusterFlags,
  type OutputFlags,
} from './flags.js';
import type { Remark } from './gate/checks.js';
import { CONDITIONS, failOnList } from './gate/fail-on.js';
import { readIgnoreFile } from './gate/suppressions.js';
import { warnOfEmptyPools } from './nodes.js';
import type { Report } from './output/report.js';
import { FORMATS, GATE_FORMATS, type Session } from './session.js';
import { combined, readSettingsPatch } from './settings.js';
import type { Planner } from './sources/planner.js';
import { remotePlanner } from './sources/remote-planner.js';
import { validated } from './validated.js';

/** What every question takes. */
export interface QuestionFlags extends ClusterFlags, OutputFlags {
  readonly settings?: readonly string[];
  readonly snapshot?: string;
  readonly maxAge?: number;
  readonly save?: boolean;
  readonly with?: readonly string[];
  readonly kubernetesVersion?: string;
  readonly autoscale?: boolean;
  readonly podStartup?: number;
  readonly podShutdown?: number;
  readonly failOn?: readonly string[];
  readonly ignoreFile?: string;
}

export interface ManifestFlags {
  readonly filename?: readonly string[];
  readonly recursive?: boolean;
  readonly namespace?: string;
}

export interface Question<Name extends QuestionName> {
  readonly name: Name;
  /** The request's own fields. `namespace` is that of the kubeconfig context, where one named the cluster. */
  request(namespace: string | undefined, planner: Planner): object | Promise<object>;
  report(answer: AnswerOf<Name>, isWide: boolean): Report;
  isYes(answer: AnswerOf<Name>): boolean;
  /** The objects that a no is about, for the formats that point at them. */
  culprits?(answer: AnswerOf<Name>): Pick<Remark, 'subject' | 'message'>[];
}

export function addManifestFlags(
  command: Command,
  isRequired = false,
  namespaceHelp = 'the namespace of whatever names none',
): Command {
  const files = new Option('-f, --filename <path>', 'a manifest, a folder of them, or - for standard input');
  return command
    .addOption(files.argParser(repeatable).makeOptionMandatory(isRequired))
    .option('-R, --recursive', 'also read the folders inside a folder')
    .option('-n, --namespace <name>', namespaceHelp);
}

export async function manifestOf(
  { filename, recursive = false }: ManifestFlags,
  session: Session,
): Promise<string | undefined> {
  return filename && readManifests(filename, recursive, session);
}

export function addGateFlags(command: Command): Command {
  return command
    .optionsGroup('As a gate:')
    .option(
      '--fail-on <list>',
      `also exit with 1 for ${spelled(CONDITIONS)}, a finding's code, or findings from a level up`,
      failOnList,
    )
    .option('--ignore-file <file>', 'findings to accept, each with its reason')
    .option('--max-age <duration>', 'exit with 2 if the snapshot or the dump is older', duration);
}

/** Adds the flags of every question, after the command's own. */
export function addQuestionFlags(command: Command): Command {
  const onServer = (flags: string, description: string): Option => new Option(flags, description).conflicts('from');
  addGateFlags(addOutputFlag(command, [...FORMATS, ...GATE_FORMATS]))
    .optionsGroup('What if:')
    .option('--with <file|json>', 'further fields of the request, such as changes', repeatable)
    .option(
      '--settings <file|key=value>',
      "prices, pools or an autoscaler, laid over a server's own settings and not stored",
      repeatable,
    )
    .option('--kubernetes-version <version>', "answer as this control plane would (default: the cluster's own)")
    .option('--autoscale', 'let the node autoscaler act (default: where the cluster shows one)')
    .option('--no-autoscale', 'answer for the present nodes alone')
    .option('--pod-startup <duration>', "from binding to Ready (default: as each workload's pods show it)", duration)
    .option('--pod-shutdown <duration>', 'from deletion to gone (default: the grace period)', duration)
    .optionsGroup('From a dump, with no server:')
    .option('--from <path>', 'a dump, a folder such as a support bundle, or - for standard input', repeatable)
    .optionsGroup('From a server:');
  return addClusterFlags(command)
    .addOption(onServer('--snapshot <id>', 'the snapshot (default: the latest)'))
    .addOption(onServer('--save', 'store the plan, and print its link'));
}

/** Asks, prints the answer, and sets the exit code. */
export async function answer<Name extends QuestionName>(
  question: Question<Name>,
  flags: QuestionFlags,
  session: Session,
): Promise<void> {
  const ignored = await readIgnoreFile(flags.ignoreFile, session);
  const planner = await plannerFor(flags, session);
  const own = await question.request(planner.defaultNamespace, planner);
  const fields = await withExtraFields({ ...commonFields(flags), ...own }, flags.with, session);
  const request = validated(QUESTIONS[question.name].request, fields) as RequestOf<Name>;
  const result = await planner.ask(question.name, request);
  await conclude(question, { request, result, planner, ignored }, flags, session);
}

/** The request with what each `--with` adds. */
export async function withExtraFields<Request extends object>(
  request: Request,
  extras: readonly string[] | undefined,
  session: Session,
): Promise<Request> {
  let fields = request;
  for (const extra of extras ?? []) fields = withFix(fields, { request: await readFields(extra, '--with', session) });
  return fields;
}

/** `--settings` holds for all that a command asks, such as which nodes are in a pool. */
async function plannerFor(flags: QuestionFlags, session: Session): Promise<Planner> {
  const settings = flags.settings && (await readSettingsPatch(flags.settings, '--settings', session));
  const planner =
    flags.from === undefined
      ? await remotePlanner(flags, session)
      : await (await import('./sources/local-planner.js')).localPlanner(flags.from, settings, session);
  if (settings === undefined) return planner;
  const trying: Planner = {
    ...planner,
    ask(name, request) {
      const { settings: own }: QuestionOptions = request;
      return planner.ask(name, { ...request, settings: combined([settings, own ?? {}]) });
    },
  };
  await warnOfEmptyPools(settings, trying, session, flags.snapshot);
  return trying;
}

function commonFields(flags: QuestionFlags): object {
  const { snapshot, maxAge, save, kubernetesVersion, autoscale, podStartup, podShutdown } = flags;
  const hasTiming = podStartup !== undefined || podShutdown !== undefined;
  const timing = hasTiming ? { podStartupSeconds: podStartup, podShutdownSeconds: podShutdown } : undefined;
  return { snapshot, maxSnapshotAgeSeconds: maxAge, save, kubernetesVersion, autoscale, timing };
}

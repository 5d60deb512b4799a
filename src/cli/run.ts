import { Command, CommanderError, type Option } from 'commander';
import { InputError } from '../engine/base/input-error.js';
import { RELEASE } from '../runtime/package.js';
import { addAgreement } from './commands/agreement.js';
import { addCapacityCommands } from './commands/capacity.js';
import { addClustersCommands } from './commands/clusters.js';
import { addCompletionCommands } from './commands/completion.js';
import { addConsolidate } from './commands/consolidate.js';
import { addCost } from './commands/cost.js';
import { addDrainCommands } from './commands/drain.js';
import { addFitCommands } from './commands/fit.js';
import { addHistoryCommands } from './commands/history.js';
import { addFleetCommands } from './commands/fleet.js';
import { addJobsCommands } from './commands/jobs.js';
import { addMaxPodsCommand } from './commands/max-pods.js';
import { addMigrate } from './commands/migrate.js';
import { addPeak } from './commands/peak.js';
import { addPlansCommands } from './commands/plans.js';
import { addPricesCommands } from './commands/prices.js';
import { addScaleDown } from './commands/scale-down.js';
import { addServeCommand } from './commands/serve.js';
import { addSettingsCommands } from './commands/settings.js';
import { addSnapshotCommand } from './commands/snapshot.js';
import { addSnapshotsCommands } from './commands/snapshots.js';
import { addTokenCommands } from './commands/token.js';
import { addExamples } from './examples.js';
import { refuseRepeatedFlags } from './flags.js';
import { refuseUnknownCommands } from './groups.js';
import { items, type Report } from './output/report.js';
import { addWatchCommands } from './commands/watch.js';
import { CliError, EXIT, Interrupted, Session, type Terminal } from './session.js';

const EPILOGUE = `
Stowage never changes a cluster. It exits with 0 for yes, 1 for no and 2 for an error.`;

/** Runs one command line and returns its exit code. */
export async function run(args: readonly string[], terminal: Terminal): Promise<number> {
  const session = new Session(terminal);
  const program = createProgram(session);
  const spelt = withKubectlSpellings(args, program);
  try {
    await program.parseAsync(spelt, { from: 'user' });
    return session.exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.yes;
    if (error instanceof Interrupted) {
      session.note(error.message);
      return EXIT.interrupted;
    }
    // Commander has printed its own.
    const lines = error instanceof CommanderError ? error.message.split('\n') : linesOf(error);
    if (!(error instanceof CommanderError)) session.note(...lines);
    if (asksForMarkdown(spelt)) session.print('markdown', null, () => errorReport(lines));
    return EXIT.error;
  }
}

/** Read from the arguments, since the error may be that they cannot be parsed. */
function asksForMarkdown(args: readonly string[]): boolean {
  return args.some((arg, i) =>
    /^(?:-o|--output=?)markdown$/.test(arg.endsWith('markdown') ? arg : arg + (args[i + 1] ?? '')),
  );
}

/** A pipeline posts whatever is printed, and a blank comment would look like no objection. */
function errorReport(lines: readonly string[]): Report {
  const causes = lines.map((line) => ({ text: line.replace(/^error: /, '') }));
  return [{ type: 'verdict', tone: 'bad', text: 'Stowage could not answer' }, items(causes)];
}

export function createProgram(session: Session): Command {
  const { stdout, stderr } = session.terminal;
  const program = new Command('stowage')
    .description('Placement planning for Kubernetes: will it fit, and what happens if I drain these nodes?')
    .version(RELEASE)
    .exitOverride()
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) });

  program.commandsGroup('Placing workloads:');
  addFitCommands(program, session);
  program.commandsGroup('Taking nodes away:');
  addDrainCommands(program, session);
  program.commandsGroup('Planning capacity:');
  addCapacityCommands(program, session);
  addCost(program, session);
  addHistoryCommands(program, session);
  addPeak(program, session);
  addMigrate(program, session);
  addScaleDown(program, session);
  addConsolidate(program, session);
  addMaxPodsCommand(program, session);
  program.commandsGroup('Monitoring clusters:');
  addFleetCommands(program, session);
  addWatchCommands(program, session);
  addAgreement(program, session);
  program.commandsGroup('What a server stores:');
  addClustersCommands(program, session);
  addSettingsCommands(program, session);
  addPricesCommands(program, session);
  addSnapshotCommand(program, session);
  addSnapshotsCommands(program, session);
  addPlansCommands(program, session);
  addJobsCommands(program, session);
  program.commandsGroup('Running Stowage:');
  addServeCommand(program, session);
  addTokenCommands(program, session);
  addCompletionCommands(program, session);
  addExamples(program);
  refuseRepeatedFlags(program);
  refuseUnknownCommands(program);
  return program.addHelpText('after', EPILOGUE).helpCommand(true);
}

/** kubectl also takes `-o=json` and `--force=true`, and commander does not. */
function withKubectlSpellings(args: readonly string[], program: Command): string[] {
  const optionsOf = ({ options, commands }: Command): Option[] => [...options, ...commands.flatMap(optionsOf)];
  const options = optionsOf(program);
  const switches = new Set(options.filter((option) => option.isBoolean()).map(({ long }) => long));
  const end = args.indexOf('--');
  return args.flatMap((arg, index) => {
    if (end >= 0 && index > end) return arg;
    const [, flag = '', value = ''] = /^(--?[\w-]+)=(.*)$/s.exec(arg) ?? [];
    if (flag.length === 2) return [flag, value];
    if (switches.has(flag) && value === 'true') return flag;
    return switches.has(flag) && value === 'false' ? [] : arg;
  });
}

function linesOf(error: unknown): string[] {
  if (error instanceof InputError) {
    return error.errors.map(({ path, message }) => `error: ${path === '' ? '' : `${path}: `}${message}`);
  }
  if (error instanceof CliError || (error instanceof Error && 'syscall' in error)) {
    return `error: ${error.message}`.split('\n');
  }
  return `error: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`.split('\n');
}

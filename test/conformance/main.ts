// The differential test against real Kubernetes. See docs/conformance.md.
import { randomInt } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import {
  type Keep,
  recordAdmissionRound,
  recordDeviceRound,
  recordFitRound,
  recordGatedRound,
  recordTimedRound,
} from './record/round.js';
import { readRecording, recordingsIn, writeRecording } from './recording.js';

const DISAGREEMENTS = fileURLToPath(new URL('fixtures/disagreements', import.meta.url));

function count(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

const options = new Command('npm run test:conformance --')
  .option('--seed <number>', 'the first seed; a random one by default', count)
  .option('--clusters <count>', 'how many clusters to generate, each with 66 fit cases', count, 7)
  .option('--admission <count>', 'how many clusters with policies and quotas, each with 50 fit cases', count, 0)
  .option('--gated <count>', "how many clusters with later releases' gates on, and then five rollouts", count, 0)
  .option('--devices <count>', 'how many clusters with resource claims, each with 66 fit cases', count, 0)
  .option('--gated-devices <count>', "how many with v1.36's gates for devices on, each with 14 batches", count, 0)
  .option('--timed <count>', 'how many drains, and as many rollouts', count, 8)
  .option('--out <folder>', 'where the recordings go; a temporary folder by default')
  .option('--record-only', 'do not ask Stowage')
  .option('--replay <places...>', 'ask Stowage about earlier recordings, with no Kubernetes')
  .parse()
  .opts<{
    seed?: number;
    clusters: number;
    admission: number;
    gated: number;
    devices: number;
    gatedDevices: number;
    timed: number;
    out?: string;
    recordOnly?: true;
    replay?: string[];
  }>();

async function record(): Promise<string[]> {
  const { seed = randomInt(1e8), out = mkdtempSync(join(tmpdir(), 'stowage-recordings-')) } = options;
  const seeds = (length: number): number[] => Array.from({ length }, (_, index) => seed + index);
  const files: string[] = [];
  const keep: Keep = (name, recording) => {
    if (typeof recording === 'string') return console.log(`${name}: set aside, since ${recording}`);
    const file = join(out, `${name}.json.gz`);
    writeRecording(file, recording);
    files.push(file);
  };
  console.log(`Recording from seed ${seed} into ${out}`);
  if (options.clusters > 0) await recordFitRound(seeds(options.clusters), keep);
  if (options.admission > 0) await recordAdmissionRound(seeds(options.admission), keep);
  if (options.gated > 0) await recordGatedRound(seeds(options.gated), keep);
  if (options.devices > 0) await recordDeviceRound(seeds(options.devices), false, keep);
  if (options.gatedDevices > 0) await recordDeviceRound(seeds(options.gatedDevices), true, keep);
  if (options.timed > 0) await recordTimedRound(seeds(options.timed), keep);
  return files;
}

/** Prints each disagreement and a tally, and says whether all cases agree. */
async function judge(files: readonly string[], keepsFixtures: boolean): Promise<boolean> {
  const { compare } = await import('./compare.js');
  const tally = new Map<string, { agree: number; of: number }>();
  const score = (row: string, agrees: boolean): void => {
    const { agree, of } = tally.get(row) ?? { agree: 0, of: 0 };
    tally.set(row, { agree: agree + Number(agrees), of: of + 1 });
  };
  for (const file of files) {
    const recording = readRecording(file);
    for (const { name, checks } of await compare(recording)) {
      if (checks.length === 0) continue;
      const question = `${recording.kubernetes} ${'cases' in recording ? 'fit' : name}`;
      const failed = checks.filter((check) => !check.agrees);
      score(question, failed.length === 0);
      for (const { aspect, agrees } of checks) score(`${question}: ${aspect.replace(/ of .*/, '')}`, agrees);
      for (const { aspect, expected, actual } of failed) {
        console.log(
          `${file} ${name}: ${aspect}\n  Kubernetes: ${JSON.stringify(expected)}\n  Stowage:    ${JSON.stringify(actual)}`,
        );
      }
      if (failed.length === 0 || !keepsFixtures) continue;
      const alone =
        'cases' in recording ? { ...recording, cases: recording.cases.filter((one) => one.name === name) } : recording;
      writeRecording(
        join(DISAGREEMENTS, `${recording.kubernetes}-${basename(file, '.json.gz')}-${basename(name)}.json.gz`),
        alone,
      );
    }
  }
  console.table(Object.fromEntries([...tally].sort()));
  return tally.size > 0 && [...tally.values()].every(({ agree, of }) => agree === of);
}

// Exiting, unlike dying of the signal, also ends the control plane's processes.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

const files = options.replay?.flatMap(recordingsIn) ?? (await record());
if (!options.recordOnly && !(await judge(files, !options.replay))) process.exitCode = 1;

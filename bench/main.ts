// The benchmark. docs/performance.md gives its method.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { installedVersion } from '../test/support/kubernetes/programs.js';
import { Bench } from './bench.js';
import { duration, failure } from './report.js';
import { answers } from './suites/answers.js';
import { autoscalers } from './suites/autoscalers.js';
import { consolidation } from './suites/consolidation.js';
import { growth } from './suites/growth.js';
import { hardCases } from './suites/hard-cases.js';
import { headline } from './suites/headline.js';
import { load } from './suites/load.js';
import { storage } from './suites/storage.js';

const SUITES = { headline, storage, answers, growth, autoscalers, consolidation, 'hard-cases': hardCases, load };
type SuiteName = keyof typeof SUITES;

function multipleOf100(text: string): number {
  const count = Number(text);
  if (count >= 100 && count <= 10_000 && count % 100 === 0) return count;
  throw new InvalidArgumentError('Expected a multiple of 100, up to 10000.');
}

const names = Object.keys(SUITES);
const options = new Command('npm run bench --')
  .option('--nodes <count>', "the cluster's size", multipleOf100, 5000)
  .addOption(new Option('--only <suites...>', 'the suites to run, in this order').choices(names).default(names))
  .option('--scheduler-replicas <count>', 'the most that kube-scheduler places; its time is scaled', multipleOf100, 200)
  .option('--no-scheduler', 'do not time kube-scheduler, even if it is installed')
  .parse()
  .opts<{ nodes: number; only: SuiteName[]; schedulerReplicas: number; scheduler: boolean }>();

const version = options.scheduler ? installedVersion() : null;
const schedulerReplicas = version ? options.schedulerReplicas : 0;
const scheduler = version ? `${version}, timed on at most ${schedulerReplicas} replicas` : 'not timed';
const database = process.env.TEST_DATABASE_URL ? 'PostgreSQL' : 'the embedded database';
const hardware = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${hardware}; Node ${process.version}; ${database}; kube-scheduler ${scheduler}`);

const folder = mkdtempSync(join(tmpdir(), 'stowage-bench-'));
const bench = new Bench({ nodes: options.nodes, folder, schedulerReplicas });
async function cleanUp(): Promise<void> {
  await bench.close();
  rmSync(folder, { recursive: true, force: true });
}
// A paused server would outlive the signal.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void cleanUp().finally(() => process.exit(1)));

for (const name of options.only) {
  bench.pauseSites();
  await SUITES[name](bench).catch((error: unknown) => console.log(`\n## ${name}\n\n${failure(error)}`));
  console.error(`\n(${name} ended after ${duration(performance.now())} of the run)`);
}
await cleanUp();

// The benchmark. docs/performance.md gives its method.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { getOrCreate } from '../src/engine/base/collections.js';
import { installedVersion } from '../test/support/kubernetes/programs.js';
import { type Dump, writeDump } from './dump.js';
import { timeKubeScheduler } from './kube-scheduler.js';
import { answers } from './suites/answers.js';
import { autoscalers } from './suites/autoscalers.js';
import { consolidation } from './suites/consolidation.js';
import { growth } from './suites/growth.js';
import { hardCases } from './suites/hard-cases.js';
import { load } from './suites/load.js';
import { storage } from './suites/storage.js';
import type { Bench } from './suites/suite.js';

const SUITES = { answers, storage, growth, 'hard-cases': hardCases, autoscalers, consolidation, load };
type SuiteName = keyof typeof SUITES;

function nodeCount(text: string): number {
  const count = Number(text);
  if (count >= 100 && count <= 10_000 && count % 100 === 0) return count;
  throw new InvalidArgumentError('Expected a multiple of 100, up to 10000.');
}

const names = Object.keys(SUITES);
const options = new Command('npm run bench --')
  .option('--nodes <count>', "the cluster's size", nodeCount, 5000)
  .addOption(new Option('--only <suites...>', 'the suites to run').choices(names).default(names))
  .option('--no-scheduler', 'do not time kube-scheduler, even if it is installed')
  .parse()
  .opts<{ nodes: number; only: SuiteName[]; scheduler: boolean }>();

const { nodes, only } = options;
const schedulerVersion =
  options.scheduler && (only.includes('answers') || only.includes('autoscalers')) ? installedVersion() : null;
const database = process.env.TEST_DATABASE_URL ? 'PostgreSQL' : 'the embedded database';
const hardware = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${hardware}; Node ${process.version}; ${database}; kube-scheduler ${schedulerVersion ?? 'not timed'}`);

const folder = mkdtempSync(join(tmpdir(), 'stowage-bench-'));
try {
  const dumps = new Map<string, Promise<Dump>>();
  const bench: Bench = {
    nodes,
    dump(format, size, ownShapes = false, onKarpenter = false) {
      const path = join(folder, `${size}${ownShapes ? '-own-shapes' : ''}${onKarpenter ? '-karpenter' : ''}.${format}`);
      return getOrCreate(dumps, path, () => writeDump(path, format, { nodes: size, ownShapes, onKarpenter }));
    },
    scheduler: schedulerVersion ? await timeKubeScheduler(nodes) : null,
  };
  for (const name of only) await SUITES[name](bench);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

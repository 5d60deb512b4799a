import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { run } from '../../src/cli/run.js';
import { InputError } from '../../src/engine/base/input-error.js';
import { type QuestionName, QUESTIONS } from '../../src/engine/contract/catalog.js';
import { clusterSettings } from '../../src/engine/contract/settings.js';
import { ask, checkSettings } from '../../src/engine/index.js';
import { createHost } from '../../src/runtime/host.js';
import { loadDump } from '../../src/runtime/load-cluster.js';
import { reduceDump } from '../../src/runtime/reduced-dump.js';
import { hostFor } from '../../src/runtime/solver.js';
import { shippedTables } from '../../src/runtime/type-tables.js';

/** A small cluster, a question, and an expression over the answer `a` that must hold. */
export interface Case {
  /** What happens, and whether that was seen on a real cluster or is model-labelled. */
  about: string;
  snapshot?: object;
  snapshotText?: string;
  /** A folder for `--from`, in place of a snapshot. */
  files?: Record<string, string | object>;
  takenAt?: string;
  settings?: object;
  route: string;
  request?: object;
  expect: string;
}

const asText = (content: string | object) => (typeof content === 'string' ? content : JSON.stringify(content));

async function askEngine({ snapshot = {}, snapshotText, takenAt, settings: given = {}, route, request = {} }: Case) {
  const name = (Object.keys(QUESTIONS) as QuestionName[]).find((each) => QUESTIONS[each].route === route);
  if (name === undefined) throw new Error(`No question has the route ${route}`);
  const settings = clusterSettings.parse(given);
  checkSettings(settings, shippedTables);
  const content = Readable.from([Buffer.from(asText(snapshotText ?? snapshot))]);
  const dump = await reduceDump([{ name: '', content }], { takenAt });
  const parsed = QUESTIONS[name].request.parse(request);
  const cluster = loadDump('case', dump, settings, parsed.kubernetesVersion);
  return ask(cluster, name, parsed, await hostFor(name, createHost({ salt: dump.salt })));
}

async function askCommandLine(files: NonNullable<Case['files']>, route: string) {
  const folder = mkdtempSync(join(tmpdir(), 'stowage-case-'));
  const output = { stdout: '', stderr: '' };
  const into = (name: keyof typeof output) => ({ write: (text: string | Uint8Array) => (output[name] += text) });
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), asText(content));
    }
    const terminal = { stdin: Readable.from([]), stdout: into('stdout'), stderr: into('stderr'), env: {} };
    await run([route, '--from', folder, '-o', 'json'], terminal);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return output.stdout === '' ? { detail: output.stderr } : JSON.parse(output.stdout);
}

/** The answer, or the problem that the API would give for bad input. */
export async function answerTo(each: Case): Promise<object> {
  try {
    return await (each.files ? askCommandLine(each.files, each.route) : askEngine(each));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: 400, code: error.code, detail: error.message };
  }
}

const ABOUT_THE_DUMP = ['KIND_UNKNOWN', 'PARTIAL_SNAPSHOT', 'VERSION_NOT_MODELLED'];

type Fields = Record<string, unknown>;

/** What an `expect` may call. */
const HELPERS = {
  warns: ({ warnings = [] }: { warnings?: { code: string; message: string }[] }, pattern: RegExp) =>
    warnings.some(({ code, message }) => !ABOUT_THE_DUMP.includes(code) && pattern.test(`${code} ${message}`)),
  placed: ({ workloads }: { workloads: { placed: number }[] }) => workloads.reduce((sum, it) => sum + it.placed, 0),
  /** Pairs nodes off in any order, on the fields that the expected one has. */
  sameNodes(actual: Fields[], expected: Fields[]) {
    const unpaired = new Set(actual);
    for (const wanted of expected.toSorted((a, b) => Object.keys(b).length - Object.keys(a).length)) {
      const match = [...unpaired].find((node) => Object.keys(wanted).every((key) => node[key] === wanted[key]));
      if (match === undefined) return false;
      unpaired.delete(match);
    }
    return unpaired.size === 0;
  },
};

export function holds({ expect }: Case, answer: object): unknown {
  return new Function('a', ...Object.keys(HELPERS), `return (${expect});`)(answer, ...Object.values(HELPERS));
}

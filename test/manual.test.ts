import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { KINDS } from '../src/engine/kubernetes/index.js';
import { ALL_KINDS, parseKinds } from '../src/ingest/index.js';
import { DEMO_DUMP, DEMO_SETTINGS } from './api/support/dumps.js';
import { inRoot } from './api/support/process.js';
import { useServer } from './api/support/server.js';
import { kubectlRecipe } from './support/manual.js';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(inRoot('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(inRoot(page), 'utf8');

/** These need a live cluster, a container engine or the network, or never end. */
const NEEDS_MORE = /\b(kubectl|helm|docker|npm|micromamba|git|tccli) |stowage (snapshot|serve)|\.ci\//;

/** A command that stores something, or becomes a job on a busy machine, says so on standard error. */
const CONFIRMATIONS =
  /^(The labels of \S+ are now|The watch \S+ of \S+ is at revision|Changed the settings of|This takes a while).*\n/gm;

const examples = pages.flatMap((page) =>
  [...read(page).matchAll(/```sh\n([^`]*(?:`[^`]+)*?)```\n(?:\n```text\n([^`]*)```)?/g)]
    .map(([, script = '', output]) => ({ page, script, output, title: script.split('\n')[0] }))
    .filter(({ script }) => !NEEDS_MORE.test(script)),
);

describe("the manual's examples", () => {
  const server = useServer();
  beforeAll(async () => {
    await server.api.put('/v1/clusters/demo').send({ settings: DEMO_SETTINGS }).expect(200);
    await server.upload('demo-autoscaled', read('examples/demo-autoscaled.json'));
    await server.upload('demo', DEMO_DUMP, { kinds: [...ALL_KINDS].join() });
  });
  const folder = mkdtempSync(join(tmpdir(), 'stowage-manual-'));
  symlinkSync(inRoot('examples'), join(folder, 'examples'));
  afterAll(() => rmSync(folder, { recursive: true }));

  // A no from `stowage` is an answer, so only its exit code 2 counts as a failure.
  const prelude = `
    set -eo pipefail
    curl() { command curl --silent --show-error --fail-with-body "$@"; }
    stowage() { node "${inRoot('dist/cli/main.js')}" "$@" || [ $? = 1 ]; }`;

  function run(script: string) {
    const local = script.replace(/(http:\/\/)?(127\.0\.0\.1|localhost):3000/g, server.url);
    const env = { PATH: process.env.PATH, HOME: folder, STOWAGE_SERVER: server.url };
    return new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
      execFile('bash', ['-c', `${prelude}\n${local}`], { cwd: folder, env }, (error, stdout, stderr) =>
        resolve({ failed: error !== null, stdout, stderr }),
      );
    });
  }

  test.each(examples)('$page: $title', async ({ script, output = '' }) => {
    const { failed, stdout, stderr } = await run(script);
    const complaints = stderr.replace(CONFIRMATIONS, '');
    expect({ failed, complaints, stdout }).toMatchObject({ failed: false, complaints: '' });
    expect(stdout).not.toMatch(/^\{"errors"/);
    // A page shows whole lines of the real output, and a line with only … where it leaves some out.
    for (const excerpt of output.split(/^\s*…\n/m)) expect(stdout).toContain(excerpt.trimEnd());
  });
});

const anchorsIn = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('the links of %s lead somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(inRoot(target)) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the manual's kubectl loop asks for every kind that a snapshot lists", () => {
  const [, names = ''] = /for kind in ([^;]*);/.exec(kubectlRecipe()) ?? [];

  expect(parseKinds(names.replaceAll('\\', ''), 'kinds').sort()).toEqual(
    ALL_KINDS.filter((kind) => !KINDS[kind].names).sort(),
  );
});

test('the README lists every page', () => {
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

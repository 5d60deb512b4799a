import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { dump, load } from 'js-yaml';
import { inRoot } from '../api/support/process.js';
import { useServer } from '../api/support/server.js';
import { DUMP, useInstalledCommand, workload } from '../cli/support.js';
import { asYaml } from '../ingest/support.js';

type Values = Record<string, string>;

interface Action {
  inputs: Record<string, { default?: string }>;
  runs: { steps: { id?: string; env?: Values; run: string }[] };
}

const read = (path: string) => readFileSync(inRoot(path), 'utf8');
const action = load(read('deploy/github/action.yml')) as Action;
const { '.stowage-gate': job } = load(read('deploy/gitlab/stowage.yml')) as {
  '.stowage-gate': { variables: Values; script: string[] };
};

const TOKEN = 'the-token-of-this-test';
const server = useServer({ STOWAGE_DEMO: 'false', STOWAGE_TOKEN: TOKEN });
const { file, options, ...folder } = useInstalledCommand();
beforeAll(() => server.upload('prod', DUMP));

describe('the linters', () => {
  test("actionlint accepts the action's steps, and the manual's workflow that uses it", () => {
    // actionlint reads only an action's inputs and outputs, so its steps are also given to it as a workflow.
    const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
    const jobs = { gate: { 'runs-on': 'ubuntu-latest', steps: action.runs.steps } };
    const [, example = ''] = /```yaml\n(name:[^`]*)```/.exec(read('docs/recipe-gate.md')) ?? [];
    expect(example).toContain('OWNER/stowage/deploy/github@');
    file('.git/HEAD', '');
    file('gate/action.yml', read('deploy/github/action.yml'));
    file('.github/workflows/steps.yml', dump({ on: { workflow_call: { inputs } }, jobs }));
    file('.github/workflows/example.yml', example.replace(/OWNER\/stowage\S+/, './gate'));

    expect(spawnSync('actionlint', options)).toMatchObject({ status: 0, stdout: '' });
    expect(action.runs.steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
  });

  test("ShellCheck accepts the GitLab job's script, for any POSIX shell", () => {
    const input = job.script.join('\n');
    expect(spawnSync('shellcheck', ['--shell=sh', '-'], { ...options, input })).toMatchObject({
      status: 0,
      stdout: '',
    });
  });
});

/** The step as a runner runs it: its `env` gets the inputs, and bash its script. */
function onGitHub(given: Values) {
  const step = action.runs.steps.find(({ id }) => id === 'gate');
  const input = (_: string, name: string) => given[name] ?? action.inputs[name]?.default ?? '';
  const env = Object.entries(step?.env ?? {}).map(([key, value]) => [
    key,
    value.replace(/^\${{ inputs\.(\S+) }}$/, input),
  ]);
  const runner = { RUNNER_TEMP: file(''), GITHUB_OUTPUT: file('output', ''), GITHUB_STEP_SUMMARY: file('summary', '') };
  const { status } = spawnSync('bash', ['--norc', '-eo', 'pipefail', file('step.sh', step?.run)], {
    ...options,
    env: { ...options.env, ...runner, ...Object.fromEntries(env) },
  });
  const [, sarif] = /^sarif=(.*)/m.exec(folder.read('output')) ?? [];
  return { status, report: folder.read('summary'), checks: sarif === undefined ? null : readFileSync(sarif, 'utf8') };
}

function onGitLab(given: Values) {
  const env = Object.entries(given).map(([key, value]) => [`STOWAGE_${key.toUpperCase().replace('-', '_')}`, value]);
  rmSync(file('stowage.xml'), { force: true });
  const { status } = spawnSync('sh', ['-e', file('job.sh', job.script.join('\n'))], {
    ...options,
    env: { ...options.env, ...job.variables, ...Object.fromEntries(env) },
  });
  const checks = existsSync(file('stowage.xml')) ? folder.read('stowage.xml') : null;
  return { status, report: folder.read('stowage.md'), checks };
}

describe.each([
  ['the GitHub Action', onGitHub],
  ['the GitLab job', onGitLab],
])('%s', (_, run) => {
  const onServer = (inputs: Values) => run({ server: server.url, token: TOKEN, cluster: 'prod', ...inputs });
  const web = workload('web', 2, '600m');
  const recreated = asYaml({ ...web, spec: { ...web.spec, strategy: { type: 'Recreate' } } });

  test('fails a change that fits, but takes a workload down', () => {
    file('rendered/shop/web.yaml', recreated);
    expect(onServer({ manifests: 'rendered' })).toEqual({
      status: 1,
      report: expect.stringContaining('the gate fails'),
      checks: expect.stringMatching(/DOWNTIME[^]*rendered\/shop\/web\.yaml/),
    });
  });

  test('passes it with a reason, from a dump, whatever the files are called', () => {
    const name = (extension: string) => `-a b"'$(touch ran);\`touch ran\`*.${extension}`;
    file(name('yaml'), recreated);
    file(name('json'), DUMP);
    file(name('yml'), 'ignore: [{code: DOWNTIME, reason: At night}]');
    expect(run({ manifests: name('yaml'), dump: name('json'), 'ignore-file': name('yml') })).toMatchObject({
      status: 0,
      report: expect.stringContaining('At night'),
    });
    expect(existsSync(file('ran'))).toBe(false);
  });

  test('fails with a report if there is no answer', () => {
    expect(onServer({ manifests: file('web.yaml', recreated), 'max-age': '1ms' })).toEqual({
      status: 2,
      report: expect.stringContaining('Stowage could not answer'),
      checks: null,
    });
  });
});

test('both fail on the same by default', () => {
  expect(job.variables.STOWAGE_FAIL_ON).toBe(action.inputs['fail-on']?.default);
});

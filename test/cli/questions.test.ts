import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { load } from 'js-yaml';
import { asJson, asYaml, list } from '../ingest/support.js';
import { DUMP, OBJECTS, stowage, useFolder, workload } from './support.js';

const file = useFolder();
const dump = file('cluster.json', DUMP);
const small = file('app/small.yaml', asYaml(workload('small', 2, '1')));
const large = file('large.yaml', asYaml(workload('large', 5, '1')));
const urgent = file('urgent.yaml', asYaml(workload('urgent', 1, '4', { priorityClassName: 'urgent' })));
const custom = file('custom.yaml', asYaml({ ...workload('custom', 1, '1'), apiVersion: 'example.com/v1' }));

const local = (line: string, surroundings = {}) => stowage(`${line} --from ${dump}`, surroundings);
const withoutPaths = (line: string) => line.replaceAll(`${file('')}/`, '');

test('--kubernetes-version answers as that control plane would', async () => {
  const { stdout } = await local(`fit -f ${large} --kubernetes-version 1.37 -o json`);
  expect(JSON.parse(stdout).workloads[0].message).toMatch(/Insufficient cpu\. preemption: /);
  expect(stdout).toContain('OTHER_VERSION');
});

test("a plan's assumed changes stand before its commands", async () => {
  const { stdout } = await local('upgrade a --with {"changes":[{"addNodes":{"like":"a","count":2}}]}');
  expect(stdout).toMatch(/if you first add 2 nodes like a.*have_joined 2.*kubectl drain a/s);
  expect((await local('upgrade a')).stdout).not.toContain('Before the commands');
});

describe('the verdict comes first, and sets the exit code', () => {
  test.each(
    (
      [
        [`fit -f ${small}`, 0, '✓ Fits'],
        [`fit -f ${small} --replicas 5`, 1, '✗ Does not fit'],
        [`fit -f ${urgent}`, 1, '! Fits only if other pods are preempted'],
        [`fit -f ${urgent} --allow-preemption`, 0, '! Fits only if other pods are preempted'],
        [`fit -f ${small} -f ${custom}`, 1, '! Unknown: a yes would rest on something that is not modelled'],
        [`fit -f ${large} --with {"changes":[{"addNodes":{"like":"a"}}]}`, 0, '! Fits, but changes are assumed'],
        ['explain', 0, '✓ No pod is Pending'],
        ['explain pod/web-0 -n shop', 0, '✓ shop/web-0 finds a node'],
        ['drain node/a --pod-startup 8s --grace-period 2 --force=true', 0, '✓ The drain of a completes in 13s'],
        ['drain b', 1, '✗ The drain of b never finishes'],
        ['drain b --timeout 1m', 1, '✗ The drain of b times out after 1m'],
        [
          'drain a b --disable-eviction --grace-period 0',
          1,
          '✗ The drain of 2 nodes completes in 0s, but its workloads do not recover',
        ],
        ['drainability', 1, '✗ 2 of 3 nodes can be drained, each on its own'],
        ['drainability -l kubernetes.io/hostname!=b', 0, '✓ 2 of 2 nodes can be drained, each on its own'],
        [
          'upgrade a c --max-unavailable 2 --node-away 1m --pod-startup 8s --grace-period 2',
          0,
          '✓ The upgrade of 2 nodes completes in 1m13s',
        ],
        ['upgrade a c --strategy tke-in-place --node-away 1m', 0, '✓ The upgrade of 2 nodes completes in 2m'],
        ['peak --set shop/deploy/web=4', 0, '✓ The peak fits'],
        ['peak --set deploy/web=40 -n shop', 1, '✗ The peak does not fit'],
        ['consolidate --protect a --protect b --protect c', 0, '! No saving was found'],
        ['peak', 1, '! No workload grows'],
        ['upgrade a b --keep-order', 1, '✗ The upgrade of 2 nodes never finishes'],
        [
          'resilience --node-deleted-after 2m',
          0,
          '! Every workload recovers from the loss of any one node, but 2 workloads go down',
        ],
        [
          'resilience --with {"changes":[{"cordon":{"node":"b"}}]}',
          1,
          '✗ Not every workload recovers from the loss of a node',
        ],
        ['headroom deploy/web -n shop', 0, '✓ Room for 8 more'],
        [`headroom -f ${small} --at-least 5`, 1, '✗ Room for 4 more'],
        [`scale-up -f ${small}`, 0, '✓ No node needs to be added'],
        [`scale-up -f ${large} --like c`, 1, '✗ No number of nodes would help'],
      ] as const
    ).map(([line, code, verdict]) => ({ title: withoutPaths(line), line, code, verdict })),
  )('$title', async ({ line, code, verdict }) => {
    const result = await local(line);
    expect({ ...result, stdout: result.stdout.split('\n')[0] }).toEqual({ code, stdout: verdict, stderr: '' });
  });
});

describe('the answer', () => {
  test('to a fit groups the nodes by reason', async () => {
    const { stdout } = await local(`fit -f ${large}`);
    expect(stdout).toContain('Deployment shop/large: 4 of 5 replicas placed.');
    expect(stdout).toMatch(/✓ 2 nodes take 4 replicas, and then: Insufficient cpu\n +a +takes 3 .*\n +b +takes 1 /);
    expect(stdout).toMatch(/✗ 1 node: had untolerated taint.*\n +c .*dedicated/);
  });

  test('to a drain has a timeline, and says that nothing was done', async () => {
    const { stdout } = await local('drain a --pod-startup 8s --grace-period 2');
    expect(stdout).toMatch(/held back +shop\/web-\d \(429 ×2\)/);
    expect(stdout).toMatch(/8s +ready +shop\/web-\S+ on b/);
    expect(stdout).toMatch(/Deployment shop\/web +2 → 1 → 2 +▄+█*▄*█+ +none/);
    expect(stdout).toContain('Nothing was changed in any cluster.');
  });

  test('offers a fix in a form that works when it is sent back', async () => {
    const [, fields = ''] = /--with='(.*)'/.exec((await local('drain b -o wide')).stdout) ?? [];
    expect((await local(`drain b --with ${fields}`)).stdout).toContain('The drain of b completes');
  });

  test('is the same in JSON and in YAML', async () => {
    const [json, yaml] = [await local('drain a -o=json'), await local('drain a -oyaml')];
    const { snapshot, ...answer } = JSON.parse(json.stdout);
    expect(load(yaml.stdout)).toEqual({ ...answer, snapshot: { ...snapshot, takenAt: expect.any(String) } });
  });

  test('suits a pull request in Markdown', async () => {
    const { stdout } = await local(`fit -f ${small} -f ${large} -o markdown`);
    expect(stdout).toMatch(/^### ❌ Does not fit\n/);
    expect(stdout).toContain('| Deployment shop/large | new | 2 of 5 |');
  });

  test('has colour only on a terminal, unless NO_COLOR is set', async () => {
    const hasColour = async (surroundings: object) => (await local('drain a', surroundings)).stdout.includes('\x1b[');
    const cases = [{}, { columns: 80 }, { columns: 80, env: { NO_COLOR: '1' } }];
    expect(await Promise.all(cases.map(hasColour))).toEqual([false, true, false]);
  });
});

describe('input', () => {
  const namesIn = async (flags: string, stdin = '') =>
    JSON.parse((await local(`fit ${flags} -o json`, { stdin })).stdout).workloads.map(
      ({ name }: { name: string }) => name,
    );

  test('comes from files, folders and standard input, in order', async () => {
    file('app/README.md', '# Not a manifest');
    file('app/empty.yaml', '# Switched off\n');
    file('app/jobs/deep.json', Buffer.from(`\uFEFF${asJson(workload('deep', 1, '1'))}`, 'utf16le'));

    expect(await namesIn(`-f - -f ${file('app')}`, asYaml(workload('piped', 1, '1')))).toEqual(['piped', 'small']);
    expect(await namesIn(`-R -f ${file('app')}`)).toEqual(['deep', 'small']);
  });

  test('may be a support bundle, among whose files only the lists count', async () => {
    file('bundle/cluster-resources/nodes.json.gz', gzipSync(asJson(list(...OBJECTS.slice(0, 3)))));
    file('bundle/cluster-resources/shop/all.yaml', asYaml(list(...OBJECTS.slice(3))));
    file('bundle/cluster-resources/groups.json', '[{"name": "apps"}]');
    file('bundle/cluster-resources/pods-errors.json', '["forbidden"]');
    file('bundle/cluster-info/cluster_version.json', '{"info": {"major": "1"}}');
    file('bundle/pods/web.log', '{"level": "info"');

    expect((await stowage(`fit -f ${large} --from ${file('bundle')}`)).stdout).toContain('4 of 5 replicas placed');
  });

  const broken = file('broken.yaml', 'kind: Pod\n\tapiVersion: v1\n');
  test.each([
    ['broken.yaml, line 2: This is not valid YAML', `fit -f ${small} -f ${broken} --from ${dump}`],
    ['cut.json, line 3: The text is cut off', `drain a --from ${file('cut.json', DUMP.slice(0, 30))}`],
    ['Found no file or folder at', `fit -f ${file('absent')} --from ${dump}`],
    ['The manifest is empty', `fit -f - --from ${dump}`],
    ['Only one flag can read standard input', 'fit -f - --from -'],
    ["required option '-f, --filename <path>'", `fit --from ${dump}`],
    ['Did you mean --ignore-daemonsets?', `drain a --ignore-daemonset --from ${dump}`],
    ['a duration with its unit', `drain a --timeout 60 --from ${dump}`],
    ['name the nodes', `drain --from ${dump}`],
    ['cannot be used with', `drain a --save --from ${dump}`],
    ['Unrecognized key: "change"', `drain a --with {"change":[]} --from ${dump}`],
    ['Found no kubeconfig', `snapshot --to ${file('out.json')}`],
    ['Did you mean drain?', 'drian'],
  ])('that is wrong exits with 2: %s', async (words, line) => {
    expect(await stowage(line)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
  });
});

test('capacity has a row for each group and resource', async () => {
  expect((await local('capacity --by node')).stdout).toMatch(
    /^b +cpu +4 +3 +1 +█{15}░{5} 75%\n +memory +8Gi +0 +8Gi /m,
  );
});

test('audit fails from the chosen severity up', async () => {
  expect((await local('audit')).stdout).toContain('BUDGET_ALLOWS_NO_DISRUPTION');
  expect((await local('audit --fail-on warning')).code).toBe(1);
  expect(await local('audit --fail-on info -n other')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No findings'),
  });
});

test.each([
  ['max-pods --node-pod-limit 32', '29 pod slots and 29 pod IPs'],
  ['max-pods S5.SMALL2 --network-mode vpc-cni', '61 pod slots and 5 pod IPs'],
])('%s needs no cluster', async (line, words) => {
  expect(await stowage(line)).toEqual({ code: 0, stdout: expect.stringContaining(words), stderr: '' });
});

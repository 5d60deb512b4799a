import { expect, test } from '@jest/globals';
import { asJson, asYaml, list } from '../ingest/support.js';
import { DUMP, stowage, useFolder, workload } from './support.js';

const file = useFolder();
const inPool = (it) =>
  it.kind === 'Node' && it.metadata.name !== 'b'
    ? { ...it, metadata: { ...it.metadata, labels: { ...it.metadata.labels, 'eks.amazonaws.com/nodegroup': 'blue' } } }
    : it;
const dump = file('cluster.json', asJson(list(...JSON.parse(DUMP).items.map(inPool))));
const local = (line: string, stdin = '') => stowage(`${line} --from ${dump}`, { stdin });
const answerTo = async (line: string) => JSON.parse((await local(`${line} -o json`)).stdout);
/** Leaves pods of db Pending. */
const CROWDED = '--with {"changes":[{"scale":{"workload":{"namespace":"shop","name":"db"},"replicas":4}}]}';

test.each([
  ['-n shop', ['db']],
  ['deploy/db -n shop', ['db']],
  ['deployments.apps/web -n shop', []],
  ['shop/web-0', ['web']],
])('explain %s', async (words, names) => {
  expect((await answerTo(`explain ${words} ${CROWDED}`)).workloads.map(({ name }) => name)).toEqual(names);
});

test.each([
  ['--pool blue --max-unavailable 100%', [2]],
  ['--pool blue --max-unavailable 25%', [1, 1]],
  ['a c --max-unavailable 99%', [1, 1]],
])('upgrade %s', async (words, sizes) => {
  expect((await answerTo(`upgrade ${words}`)).waves.map(({ nodes }) => nodes.length)).toEqual(sizes);
});

test.each(['scale-up --drain -l kubernetes.io/hostname=a', 'drain --pool blue', 'capacity --by node --by node'])(
  '%s works',
  async (line) => expect(await local(line)).toMatchObject({ code: 0, stderr: '' }),
);

test('max-pods finds the provider of a type', async () => {
  expect((await stowage('max-pods m5.large')).stdout).toContain('29 pod slots');
});

test.each([
  ['capacity --by node --by zone', '--by is given twice'],
  ['drain --pool green', 'No node is in a pool "green". Give blue.'],
  ['explain -n shpo', 'no namespace "shpo"'],
  ['upgrade a --max-unavailable 120%', 'a percentage such as 25%'],
])('%s is an error', async (line, words) => {
  expect(await local(line)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test.each(['fit -f - -o markdown', 'fit --output=markdown'])('the error of %s is Markdown too', async (line) => {
  expect(await local(line)).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/^### ❌ Stowage could not answer\n\n- \w/),
  });
});

test('--regressions-only passes what was so before, and no more', async () => {
  const config = asYaml({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'flags', namespace: 'shop' } });
  const codes = async (manifest: string) => [
    (await local(`fit -f - ${CROWDED}`, manifest)).code,
    (await local(`fit -f - ${CROWDED} --regressions-only`, manifest)).code,
  ];
  expect(await codes(asYaml(workload('db', 4, '3')))).toEqual([1, 0]);
  expect(await codes(config)).toEqual([1, 0]);
  expect(await codes(asYaml(workload('db', 5, '3')))).toEqual([1, 1]);
});

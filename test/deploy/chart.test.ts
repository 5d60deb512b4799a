import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { load } from 'js-yaml';
import { KINDS } from '../../src/engine/kubernetes/index.js';
import { Config } from '../../src/server/platform/config.js';

const read = (path: string) => load(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'));

test('the snapshot role may list or get by name what a snapshot keeps, and do nothing else', () => {
  const rules = read('deploy/helm/stowage/snapshot-rules.yaml') as Record<
    'apiGroups' | 'resources' | 'verbs',
    string[]
  >[];

  const granted = rules.flatMap(({ apiGroups, resources, verbs, ...rest }) =>
    resources.map((name) => `${verbs} ${apiGroups}/${name} ${JSON.stringify(rest)}`),
  );

  expect(granted.sort()).toEqual(
    Object.values(KINDS)
      .map(
        ({ group, plural, names }) =>
          `${names ? 'get' : 'list'} ${group}/${plural} ${JSON.stringify({ resourceNames: names })}`,
      )
      .sort(),
  );
});

test('the memory limit covers every heap that the settings allow', () => {
  const { server } = read('deploy/helm/stowage/values.yaml') as {
    server: { env: Record<string, string>; resources: { limits: { memory: string } } };
  };
  const { questions, uploads, heapBytes } = new Config(server.env).workers;

  const needed = (questions + uploads + 1) * heapBytes + 2 ** 30;

  expect(Number(server.resources.limits.memory.replace(/Gi$/, '')) * 2 ** 30).toBeGreaterThanOrEqual(needed);
});

test("the chart's default image tag is the package's version", () => {
  const { version } = read('package.json') as { version: string };

  expect(read('deploy/helm/stowage/Chart.yaml')).toMatchObject({ appVersion: version });
});

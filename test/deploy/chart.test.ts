import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { load } from 'js-yaml';
import { KINDS } from '../../src/engine/kubernetes/index.js';

const read = (path: string) => load(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'));

test('the snapshot role may list the kinds that a snapshot keeps, and do nothing else', () => {
  const rules = read('deploy/helm/stowage/snapshot-rules.yaml') as Record<
    'apiGroups' | 'resources' | 'verbs',
    string[]
  >[];

  const granted = rules.flatMap(({ apiGroups, resources, verbs }) =>
    resources.map((name) => `${verbs} ${apiGroups}/${name}`),
  );

  expect(granted.sort()).toEqual(
    Object.values(KINDS)
      .map(({ group, plural }) => `list ${group}/${plural}`)
      .sort(),
  );
});

test("the chart's default image tag is the package's version", () => {
  const { version } = read('package.json') as { version: string };

  expect(read('deploy/helm/stowage/Chart.yaml')).toMatchObject({ appVersion: version });
});

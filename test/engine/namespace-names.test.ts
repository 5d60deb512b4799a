import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { QUESTIONS } from '../../src/engine/contract/catalog.js';
import * as inventory from '../../src/engine/contract/inventory.js';
import { fieldsOf, type Schema, unwrap } from '../../src/server/platform/schema/inspect.js';
import { DEMO_OBJECTS } from '../support/demo-manifests.js';
import { Lab } from '../support/engine.js';
import { deployment, type Raw } from '../support/objects.js';

function* namespaceFields(schema: Schema, path: string): Generator<[string, Schema]> {
  const { core } = unwrap(schema, 'input');
  if (core instanceof z.ZodArray) yield* namespaceFields(core.element, path);
  else if (core instanceof z.ZodObject) {
    for (const [key, field] of Object.entries(fieldsOf(core))) yield* namespaceFields(field, `${path}.${key}`);
  } else if (/\.namespaces?$/.test(path)) yield [path, core];
}

test('every field of a request that names a namespace is trimmed', () => {
  const requests = [
    ...Object.entries(QUESTIONS).map(([name, { request }]) => [name, request] as const),
    ...Object.entries({ pods: inventory.podFilter, workloads: inventory.workloadFilter }),
  ];
  const fields = requests.flatMap(([name, request]) => [...namespaceFields(request, name)]);
  expect(fields.map(([path]) => path)).toEqual(expect.arrayContaining(['peak.namespaces', 'fit.sidecars.namespace']));
  expect(fields.filter(([, field]) => z.parse(field, ' shop\t') !== 'shop').map(([path]) => path)).toEqual([]);
});

test('no spelling of a namespace escapes its quota', async () => {
  const lab = await Lab.of([DEMO_OBJECTS]);
  const many: Raw = { ...deployment('many', { replicas: 120 }), metadata: { name: 'many' } };
  expect(lab.fit(many, { namespace: 'monitoring ' })).toMatchObject({
    verdict: 'DOES_NOT_FIT',
    message: expect.stringContaining('exceeded quota'),
  });
  for (const namespace of ['Monitoring', 'monitoring\u200b', 'moni toring', ' ']) {
    expect(() => lab.fit(many, { namespace })).toThrow('Expected a namespace');
  }
  const named = { ...many, metadata: { name: 'many', namespace: 'monitoring ' } };
  expect(() => lab.fit(named)).toThrow('is not a valid name');
});

import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import type { Kind } from '../../src/engine/kubernetes/index.js';
import { changedFields } from '../../src/engine/model/template-diff.js';
import { DEFAULT_LIMITS } from '../../src/ingest/index.js';
import { Reading } from '../../src/ingest/reduce/reading.js';
import { READERS } from '../../src/ingest/reduce/reduce.js';
import { ControlPlane } from '../support/kubernetes/control-plane.js';
import { REFUSALS } from './refusals.js';
import { deployment, fixture, manifest, SECRET, templateOf, upload } from './support.js';

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
}

let plane: ControlPlane;
beforeAll(async () => {
  plane = await ControlPlane.start();
});
afterAll(() => plane.stop());

test.each(['json', 'yaml'])(
  'a manifest equals the live object that it made, as kubectl prints it in %s',
  async (format) => {
    const text = fixture('secrets.yaml').toString();
    expect(await plane.kubectl(['apply', '-f', '-'], text)).toMatchObject({ code: 0 });
    await plane.kubectl(['rollout', 'restart', 'deployment/web']);
    await plane.addNode({ name: format, allocatable: { cpu: '1' } });

    const { stdout } = await plane.kubectl(['get', 'deployments,nodes,pv,sc,deviceclasses', '-A', '-o', format]);
    const { objects, salt } = await upload(stdout);
    const live = templateOf(objects[0]);
    const changesOf = (next: string) => changedFields(live, templateOf(manifest(next, {}, salt).objects[0]));
    expect(JSON.stringify(objects)).not.toContain(SECRET);
    expect(changesOf(text)).toEqual([]);
    expect(changesOf(text.replace(`value: ${SECRET}`, 'value: other'))).toEqual([
      'spec.containers[0].{env,command,args,probes,hooks}',
    ]);
  },
);

test('the API server refuses all that Stowage does', async () => {
  const accepts = async (object: object) => {
    const { apiVersion, kind } = object as { apiVersion: string; kind: string };
    const path = `/apis/${apiVersion}/namespaces/kube-public/${kind.toLowerCase()}s?dryRun=All&fieldValidation=Strict`;
    return (await plane.api.request('POST', path, object).catch(() => null)) !== null;
  };
  expect(await accepts(deployment())).toBe(true);
  for (const [object, reason] of REFUSALS) expect([reason, await accepts(object)]).toEqual([reason, false]);
});

test.each([
  ['api/v1', ['Pod', 'PersistentVolume', 'PersistentVolumeClaim', 'LimitRange', 'ResourceQuota']],
  ['apis/apps/v1', ['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet']],
  ['apis/batch/v1', ['CronJob']],
  ['apis/autoscaling/v2', ['HorizontalPodAutoscaler']],
  ['apis/policy/v1', ['PodDisruptionBudget']],
  ['apis/storage.k8s.io/v1', ['StorageClass', 'CSIStorageCapacity']],
])("every field of %s in the API server's schema is known, with its type", async (group, kinds) => {
  const { components } = await plane.api.request<{ components: { schemas: Record<string, Schema> } }>(
    'GET',
    `/openapi/v3/${group}`,
  );
  const sampleOf = ({ $ref, allOf, type, items, properties = {} }: Schema): unknown => {
    const name = ($ref ?? allOf?.[0]?.$ref)?.split('/').at(-1);
    if (name !== undefined) return /Quantity|IntOrString/.test(name) ? 1 : sampleOf(components.schemas[name] ?? {});
    if (items !== undefined) return [sampleOf(items)];
    if (type !== 'object') return type === 'string' ? 'a' : type === 'boolean' || 1;
    return Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, sampleOf(schema)]));
  };
  for (const kind of kinds) {
    const $ref = Object.keys(components.schemas).find((name) => name.endsWith(`.${kind}`));
    const sample = { ...(sampleOf({ $ref }) as object), apiVersion: group.replace(/^apis?\//, ''), kind };
    const reading = new Reading({ strict: true, salt: '', limits: DEFAULT_LIMITS }, () => kind);
    const refusals = jest.spyOn(reading, 'refuseAs');
    READERS[kind as Kind](sample, reading);
    const misread = refusals.mock.calls.filter(
      ([code, message]) => code !== undefined || message.startsWith('Expected'),
    );
    expect([...misread, ...reading.strayFields]).toEqual([]);
  }
});

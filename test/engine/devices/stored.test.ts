import { expect, it } from '@jest/globals';
import { fitRequest } from '../../../src/engine/contract/fit.js';
import { ask, ClusterBuilder } from '../../../src/engine/index.js';
import type { KubeObject } from '../../../src/engine/kubernetes/index.js';
import { ALL_KINDS } from '../../../src/ingest/index.js';
import { createHost } from '../../../src/runtime/host.js';
import { shippedTables } from '../../../src/runtime/type-tables.js';
import {
  allocatedClaim,
  claimTemplate,
  GPU,
  gpuClass,
  gpus,
  selecting,
  slice,
  usesTemplate,
} from '../../support/devices.js';
import { Lab, manifestOf, TAKEN_AT } from '../../support/engine.js';
import { deployment, node } from '../../support/objects.js';

it("keeps none of a driver's own configuration or data", async () => {
  const config = [{ opaque: { driver: GPU, parameters: { licence: 'hunter2' } } }];
  const [held, spec] = [allocatedClaim('held', 'a', 'a100-0', []), { devices: { config } }];
  const status = {
    allocation: { devices: { config } },
    devices: [{ data: config, conditions: [{ message: 'hunter2' }] }],
  };
  const template = { ...claimTemplate('one', []), spec: { metadata: { annotations: { key: 'hunter2' } }, spec } };
  const { objects } = (await Lab.of([node('a'), gpuClass({ config }), { ...held, spec, status }, template])).cluster;

  const kept = (['DeviceClass', 'ResourceClaim', 'ResourceClaimTemplate'] as const).flatMap((kind): unknown[] =>
    objects.listEverywhere(kind),
  );
  expect(kept).toHaveLength(3);
  expect(JSON.stringify(kept)).not.toMatch(/hunter2|opaque/);
});

it('answers from device objects that were stored unchecked, as the first release did', () => {
  const bare = ['DeviceClass', 'ResourceSlice', 'ResourceClaim', 'ResourceClaimTemplate'].map((kind) => ({
    apiVersion: 'resource.k8s.io/v1',
    kind,
    metadata: { name: 'bare', namespace: kind.includes('Claim') ? 'default' : undefined },
  }));
  const stored = [
    ...[node('a'), gpuClass(), ...bare, allocatedClaim('held', 'a', 'a100-0', ['elsewhere'])],
    slice(
      'a',
      gpus(3, 'a100', () => ({ capacity: { cores: { value: 108 } } })),
    ),
    claimTemplate('one', [selecting(`device.capacity["${GPU}"].cores == quantity("108")`)]),
  ];
  const facts = { id: 'old', cluster: 'lab', takenAt: TAKEN_AT, kubernetesVersion: 'v1.34.3', kinds: ALL_KINDS };
  const builder = new ClusterBuilder(facts, {}, shippedTables);
  for (const object of stored) builder.add(object as unknown as KubeObject);

  const manifest = manifestOf(deployment('trainer', { replicas: 3, spec: usesTemplate('one') }));
  const { workloads } = ask(builder.build(), 'fit', fitRequest.parse({ manifest }), createHost({ salt: 'salt' }));
  expect(workloads[0]?.placed).toBe(2);
});

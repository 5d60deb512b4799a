import { describe, expect, it } from '@jest/globals';
import type { PodSpec } from '../../../src/engine/kubernetes/index.js';
import { ShapeInterner } from '../../../src/engine/loading/shape-interner.js';
import { type InputField, POD_INPUTS } from '../../../src/engine/model/pod-inputs.js';
import { Pod } from '../../../src/engine/model/pod.js';
import { localFilter } from '../../../src/engine/scheduler/framework/define.js';
import { PASS, SKIP } from '../../../src/engine/scheduler/framework/plugin.js';
import { profilesOf } from '../../../src/engine/scheduler/profile.js';
import { Lab } from '../../support/engine.js';
import { node, pod } from '../../support/objects.js';

const container = (name: string) => ({
  name,
  image: `${name}:1`,
  restartPolicy: 'Always',
  resources: { requests: { cpu: '1' } },
  ports: [{ containerPort: 80, hostPort: 80 }],
});
const term = { topologyKey: 'zone', labelSelector: {} };
const terms = {
  requiredDuringSchedulingIgnoredDuringExecution: [term],
  preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: term }],
};

const BARE: PodSpec = { containers: [{ name: 'app' }] };
const READ_BY_PLUGINS: Required<Pick<PodSpec, InputField>> = {
  containers: [container('app')],
  initContainers: [container('sidecar')],
  resources: { requests: { cpu: '2' } },
  overhead: { cpu: '1' },
  nodeSelector: { disk: 'ssd' },
  resourceClaims: [{ name: 'gpu' }],
  tolerations: [{ operator: 'Exists' }],
  topologySpreadConstraints: [{ ...term, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }],
  volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }],
  affinity: { nodeAffinity: {}, podAffinity: terms, podAntiAffinity: terms },
};
const READ_ELSEWHERE: Partial<PodSpec> = {
  activeDeadlineSeconds: 1,
  hostNetwork: true,
  os: { name: 'windows' },
  securityContext: { sysctls: [{ name: 'net.core.somaxconn' }] },
  preemptionPolicy: 'Never',
  priority: 1,
  priorityClassName: 'high',
  runtimeClassName: 'kata',
  schedulerName: 'other',
  schedulingGates: [{ name: 'wait' }],
  terminationGracePeriodSeconds: 1,
};

async function smallCluster() {
  const { cluster } = await Lab.of([node('a'), pod('web', { on: 'a' })]);
  return { cluster, web: cluster.findPod('default', 'web') as Pod, profile: profilesOf({}).standard };
}

describe('shapes', () => {
  it.each(Object.entries({ ...READ_BY_PLUGINS, ...READ_ELSEWHERE }))('differ by %s', (field, value) => {
    const interner = new ShapeInterner();
    expect(interner.specKey({ ...BARE, [field]: value })).not.toBe(interner.specKey(BARE));
  });

  it.each(Object.entries(POD_INPUTS))('keep apart what the input %s tells apart', async (_name, input) => {
    const { cluster, web } = await smallCluster();
    const valueWith = (fields: object) => {
      const shape = cluster.addShape('default', { spec: { ...BARE, ...fields } });
      return JSON.stringify(input.read(new Pod(0, 'web', shape, web.controller)));
    };
    const telling = Object.entries(READ_BY_PLUGINS).filter(
      ([field, value]) => valueWith({ [field]: value }) !== valueWith({}),
    );
    expect(input.fields).toEqual(expect.arrayContaining(telling.map(([field]) => field)));
  });
});

describe('a local plugin', () => {
  const check = { status: () => PASS, messages: () => [], detail: () => '' } as const;

  it('is handed only what it declares, and in its second stage nothing that looks across nodes', async () => {
    const { cluster, web, profile } = await smallCluster();
    const handed: string[][] = [];
    localFilter({
      name: 'Spy',
      reads: { pod: ['labels'], cluster: ['rules', 'nodes'] },
      preFilter: (...views) => handed.push(...views.map((view) => Object.keys(view))),
      filter: (_state, view) => (handed.push(Object.keys(view)), check),
    }).prepare(web, cluster, profile);
    expect(handed).toEqual([['labels'], ['derived', 'objects', 'rules', 'nodes'], ['derived', 'objects', 'rules']]);
  });

  it('has a key that moves with its state and with the kinds that it declares, and with nothing else', async () => {
    const { cluster, web, profile } = await smallCluster();
    let state = 1;
    const plugin = localFilter({
      name: 'Spy',
      reads: { pod: [], kinds: ['Service'] },
      preFilter: () => state,
      filter: () => check,
    });
    const keys = [
      () => undefined,
      () => cluster.objects.put({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'other' } }),
      () => cluster.objects.put({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' } }),
      () => state++,
    ].map((change) => (change(), (plugin.prepare(web, cluster, profile) as { key: string }).key));
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 3]);
  });
});

// The compiler's share, which the type check holds.
localFilter({
  name: 'Forgetful',
  reads: { pod: ['labels'], kinds: ['Service'] },
  // @ts-expect-error It does not declare that it reads tolerations.
  preFilter: (incoming) => (incoming.tolerations ? SKIP : { seen: new Set<string>() }),
  filter: (state, { objects }) => ({
    // @ts-expect-error A Set would be lost from the key.
    status: () => state.seen.size,
    // @ts-expect-error Nor does it declare this kind.
    messages: () => objects.list('StorageClass').map(({ kind }) => kind),
    detail: () => '',
  }),
});

import { describe, expect, it } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import { nearKey, nearMiss } from '../../../src/engine/base/near-words.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { codesOf, fit } from '../../support/hints.js';
import { apart, daemonSet, deployment, job, node, pod, quota, running, spread, ZONE } from '../../support/objects.js';

const terms = (...nodeSelectorTerms: object[][]) => ({
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: nodeSelectorTerms.map((matchExpressions) => ({ matchExpressions })),
      },
    },
  },
});
const isIn = (key: string, ...values: string[]) => ({ key, operator: 'In', values });

const labelled = () =>
  Lab.of([
    node('a', { zone: 'east-1a', labels: { gpu: 'true', disktype: 'ssd', 'example.com/tier': 'backend' } }),
    node('b', { zone: 'east-1b', labels: { disktype: 'hdd', team: 'payments' } }),
  ]);

describe('labels', () => {
  it.each([
    ['LABEL_VALUE_CASE', { nodeSelector: { gpu: 'True' } }, 'wants gpu=True, but nodes have gpu=true'],
    ['LABEL_VALUE_CASE', terms([isIn('disktype', 'nvme', 'SSD')]), 'disktype=ssd'],
    ['LABEL_KEY_NEAR_MISS', { nodeSelector: { disktpye: 'ssd' } }, 'some have disktype'],
    ['LABEL_KEY_NEAR_MISS', { nodeSelector: { GPU: 'true' } }, 'some have gpu'],
    ['LABEL_KEY_NEAR_MISS', { nodeSelector: { tier: 'backend' } }, 'some have example.com/tier'],
    ['LABEL_KEY_NEAR_MISS', terms([{ key: 'gpus', operator: 'Exists' }]), 'some have gpu'],
    ['LABEL_KEY_NEAR_MISS', spread('web', { topologyKey: 'zone' }), `some have ${ZONE}`],
    ['LABEL_VALUE_NEAR_MISS', { nodeSelector: { 'example.com/tier': 'backedn' } }, 'example.com/tier=backend'],
    ['LABEL_NOT_FOUND', { nodeSelector: { disktype: 'nvme' } }, 'The values of disktype are: hdd and ssd.'],
    ['LABEL_NOT_FOUND', { nodeSelector: { [ZONE]: 'east-1c' } }, 'are: east-1a and east-1b.'],
  ])('gives %s and a fix for %j', async (code, spec, words) => {
    const { hints } = fit(await labelled(), deployment('web', { replicas: 2, spec }));
    expect(hints).toEqual([{ code, message: expect.stringContaining(words), fix: expect.anything() }]);
  });

  it('says under which key a value exists', async () => {
    const { hints } = fit(await labelled(), pod('web', { spec: { nodeSelector: { owner: 'payments' } } }));
    const message = 'No node has the label owner. The value payments exists under team.';
    expect(hints).toEqual([{ code: 'LABEL_NOT_FOUND', message, fix: null }]);
  });

  it('sees labels that no one node has together', async () => {
    const spec = { nodeSelector: { gpu: 'true', disktype: 'hdd' } };
    expect(codesOf(fit(await labelled(), deployment('web', { spec })))).toEqual(['LABELS_NEVER_TOGETHER']);
  });

  it('lets one fix cover mistakes that hide each other', async () => {
    const taints = [{ key: 'gpu', value: 'yes', effect: 'NoSchedule' }];
    const lab = await Lab.of([node('a', { labels: { gpu: 'true', disktype: 'ssd' }, spec: { taints } }), node('b')]);
    const { hint } = fit(lab, deployment('web', { spec: { nodeSelector: { gpu: 'True', disktpye: 'ssd' } } }));
    expect(hint('LABEL_VALUE_CASE')?.fix?.description).toBe(
      'Ask for gpu=true. Use the label disktype. Tolerate gpu=yes:NoSchedule.',
    );
  });

  it('patches the template wherever the kind keeps it', async () => {
    const spec = { nodeSelector: { gpu: 'True' } };
    const once = job('nightly', { spec });
    const cron = { ...once, kind: 'CronJob', spec: { schedule: '@daily', jobTemplate: { spec: once.spec } } };
    for (const object of [pod('web', { spec }), once, cron, daemonSet('agent', { spec })]) {
      expect(fit(await labelled(), object).mended('LABEL_VALUE_CASE').placements).toEqual([{ node: 'a', replicas: 1 }]);
    }
  });

  it('gives the hint where only some replicas fit', async () => {
    const spec = terms([isIn('disktype', 'ssd', 'HDD')]);
    const answer = fit(await labelled(), deployment('web', { replicas: 2, cpu: '3', spec }));
    expect([answer.placed, answer.mended('LABEL_VALUE_CASE').placed]).toEqual([1, 2]);
  });

  it('does not blame a term that is meant for another cluster', async () => {
    const spec = terms([isIn('disktype', 'ssd')], [isIn('disktype', 'nvme')]);
    expect(codesOf(fit(await labelled(), deployment('web', { replicas: 2, cpu: '3', spec })))).toEqual([
      'LARGEST_REQUEST_THAT_FITS',
    ]);
  });

  it.each([
    ['prodcution', ['production', 'staging'], 'production'],
    ['east-1c', ['east-1a', 'east-1b'], undefined],
    ['a', ['b'], undefined],
    ['nvme', ['ssd'], undefined],
  ])('takes %s among %j for %s', (wanted, words, meant) => expect(nearMiss(wanted, words)).toBe(meant));

  it('prefers a stable key to its beta namesake', () => {
    expect(nearKey('arch', ['beta.kubernetes.io/arch', 'kubernetes.io/arch'])).toBe('kubernetes.io/arch');
  });
});

describe('TERMS_ARE_ORED', () => {
  it('is given although the pod fits, and its fix keeps the pod on nodes that meet both', async () => {
    const spec = terms([isIn('gpu', 'true')], [isIn(ZONE, 'east-1a', 'east-1b')]);
    const answer = fit(await labelled(), deployment('web', { replicas: 2, spec }));
    expect([answer.verdict, answer.placements.length]).toEqual(['FITS', 2]);
    expect(answer.mended('TERMS_ARE_ORED').placements).toEqual([{ node: 'a', replicas: 2 }]);
  });

  it('is not given for terms on one key, or where it makes no difference', async () => {
    const lab = await labelled();
    const oneKey = terms([isIn('disktype', 'ssd')], [isIn('disktype', 'hdd')]);
    const sameNodes = terms([isIn('gpu', 'true')], [isIn('disktype', 'ssd')]);
    for (const spec of [oneKey, sameNodes]) expect(lab.fit(deployment('web', { spec })).hints).toEqual([]);
  });
});

describe('what the cluster withholds', () => {
  it.each([
    ['2026-01-01T00:00:20Z', 'end within 20 s'],
    ['2025-12-31T00:00:00Z', 'a finalizer or a lost kubelet'],
  ])('names terminating pods that hold the room until %s', async (deletionTimestamp, words) => {
    const metadata = { deletionTimestamp };
    const lab = await Lab.of([
      node('a'),
      node('b'),
      pod('big', { on: 'a', cpu: '3', metadata }),
      pod('small', { on: 'b', cpu: '100m', metadata }),
      pod('stays', { on: 'b', cpu: '3' }),
    ]);
    const message = fit(lab, deployment('web', { cpu: '2' })).hint('TERMINATING_PODS_HOLD_ROOM')?.message;
    expect(message).toContain('replica: default/big.');
    expect(message).toContain(words);
  });

  it('uncordons no more nodes than it takes', async () => {
    const lab = await Lab.of([
      node('a'),
      ...['b', 'c', 'd'].map((name) => node(name, { spec: { unschedulable: true } })),
    ]);
    const { hint } = fit(lab, deployment('web', { replicas: 3, spec: apart('web') }));
    expect(hint('NODE_CORDONED')?.fix?.description).toBe('Uncordon b and c.');
  });

  it('raises a quota by no more than it takes', async () => {
    const lab = await Lab.of([node('a'), quota('team', { 'requests.cpu': '1', pods: '10' })]);
    const { hint } = fit(lab, deployment('web', { replicas: 5, cpu: '500m' }));
    expect(hint('QUOTA_EXCEEDED')?.fix?.description).toBe('Raise the quota default/team to requests.cpu=2500m.');
  });

  it.each([
    ['Required anti-affinity', apart('web')],
    [
      'The host port 80',
      { containers: [{ name: 'app', image: 'app:1', ports: [{ containerPort: 80, hostPort: 80 }] }] },
    ],
  ])('counts the nodes where "%s" allows one replica on each', async (rule, spec) => {
    const { hints } = fit(await labelled(), deployment('web', { replicas: 4, spec }));
    const message = `${rule} allows one replica for each node. There are 4 replicas, and they may use 2 nodes.`;
    expect(hints).toMatchObject([
      { code: 'ONE_REPLICA_PER_DOMAIN', message, fix: { description: 'Add 2 nodes like a.' } },
    ]);
  });

  it('counts the zones where anti-affinity is by zone', async () => {
    const { hints } = fit(await labelled(), deployment('web', { replicas: 3, spec: apart('web', ZONE) }));
    expect(hints).toMatchObject([{ message: expect.stringContaining('may use 2 values'), fix: null }]);
  });

  it('sees pod slots run out', async () => {
    const { hint } = fit(await Lab.of([node('a', { pods: 2 })]), deployment('web', { replicas: 5, cpu: '100m' }));
    expect(hint('POD_SLOTS_RUN_OUT')?.fix?.description).toBe('Raise max pods to 5 on a.');
  });

  it('sees a tainted zone hold a spread back', async () => {
    const taints = [{ key: 'batch', effect: 'NoSchedule' }];
    const lab = await Lab.of([node('a', { zone: 'east' }), node('b', { zone: 'west', spec: { taints } })]);
    const answer = fit(lab, deployment('web', { replicas: 3, spec: spread('web') }));
    expect([answer.placed, answer.mended('SPREAD_COUNTS_TAINTED_NODES').placed]).toEqual([1, 3]);
  });

  it("never proposes to tolerate a node's condition", async () => {
    const taints = [{ key: 'node.kubernetes.io/disk-pressure', effect: 'NoSchedule' }];
    expect((await Lab.of([node('a', { spec: { taints } })])).fit(deployment('web')).hints).toEqual([]);
  });
});

describe('trials', () => {
  it('offers no fix that costs another workload of the manifest its place', async () => {
    const lab = await Lab.of([node('a', { labels: { gpu: 'true' } })]);
    const first = deployment('first', { cpu: '3', spec: { nodeSelector: { gpu: 'True' } } });
    const { hints } = lab.fit([first, deployment('second', { cpu: '3' })]);
    expect(hints).toMatchObject([{ code: 'LABEL_VALUE_CASE', fix: null }]);
  });

  it('adds to the changes and patches that the question has', async () => {
    const patches = [{ workload: { name: 'web' }, op: 'add' as const, path: '/spec/replicas', value: 2 }];
    const changes = [{ label: { node: 'b', set: { fast: 'yes' } } }];
    const web = deployment('web', { spec: { nodeSelector: { fast: 'Yes' } } });
    const { placements } = fit(await labelled(), web, { patches, changes }).mended('LABEL_VALUE_CASE');
    expect(placements).toEqual([{ node: 'b', replicas: 2 }]);
  });

  it('makes none for a fit that succeeds, and few for 50 workloads that fail', async () => {
    const lab = await labelled();
    let trials = 0;
    const { host } = lab;
    const validate = host.validateObject.bind(host);
    host.validateObject = (...args) => (trials++, validate(...args));
    const many = (gpu: string) =>
      manifestOf(...Array.from({ length: 50 }, (_, i) => deployment(`w${i}`, { spec: { nodeSelector: { gpu } } })));
    lab.ask('fit', { manifest: many('true'), verdicts: false });
    expect(trials).toBe(0);
    const { workloads } = lab.ask('fit', { manifest: many('True'), verdicts: false });
    expect(new Set(workloads.flatMap(codesOf))).toEqual(new Set(['LABEL_VALUE_CASE']));
    expect(workloads[0]?.hints[0]?.fix).not.toBeNull();
    expect(trials).toBeLessThan(10);
  });
});

describe('in an explanation', () => {
  it.each([
    ['LABEL_VALUE_CASE', { spec: { nodeSelector: { gpu: 'True' } } }],
    ['LARGEST_REQUEST_THAT_FITS', { cpu: '5' }],
  ])('gives %s with a fix, for one pod and for all', async (code, options) => {
    const lab = await Lab.of([
      node('a', { labels: { gpu: 'true' } }),
      running(deployment('web', options), [null, null]),
    ]);
    for (const request of [{}, { pod: 'default/web-1' }]) {
      const fix = lab.ask('explain', request).workloads[0]?.hints.find((hint) => hint.code === code)?.fix;
      expect(lab.ask('explain', withFix(request, fix as never)).fits).toBe(true);
    }
  });
});

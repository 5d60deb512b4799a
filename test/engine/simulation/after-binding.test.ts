import { describe, expect, it } from '@jest/globals';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { daemonSet, deployment, node, type Raw, running, type WorkloadOptions } from '../../support/objects.js';

const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default' } };
const labOf: typeof Lab.of = (objects, options) => Lab.of([NAMESPACE, ...objects], options);

const OS = 'kubernetes.io/os';
const ARCH = 'kubernetes.io/arch';
const TIMING = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const WEB = { name: 'web' };
const on = (name: string, os: string, arch = 'amd64', cpu = '4') =>
  node(name, { cpu, labels: { [OS]: os, [ARCH]: arch } });

describe('a disk that attaches to one node', () => {
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  const web = (options: WorkloadOptions = {}) =>
    deployment('web', { replicas: 1, cpu: '3', spec: { volumes }, ...options });
  const storage = (mode = 'ReadWriteOnce', source: object = { csi: { driver: 'disk', volumeHandle: '1' } }): Raw[] => [
    {
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: 'pv' },
      spec: { accessModes: [mode], capacity: { storage: '1Gi' }, ...source },
    },
    {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name: 'data', namespace: 'default', annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } },
      spec: { accessModes: [mode], resources: { requests: { storage: '1Gi' } }, volumeName: 'pv' },
    },
  ];
  const labWith = (objects = storage()) => labOf([node('a'), node('b'), objects, running(web(), ['a'])]);

  it('deadlocks a surge, and lets the old pod go first as the fix', async () => {
    const lab = await labWith();
    const { verdict, rollout, message } = lab.fit(web({ image: 'app:2' }), { timing: TIMING });
    expect([verdict, rollout?.outcome]).toEqual(['DOES_NOT_FIT', 'STUCK']);
    expect(message).toBe('Multi-Attach error: the volume of the claim data is still used by default/web-0 on a');
    expect(rollout?.fix?.description).toContain('maxUnavailable: 1');
    const fixed = lab.fit(web({ image: 'app:2' }), { timing: TIMING, ...rollout?.fix?.request });
    expect(fixed.rollout).toMatchObject({ outcome: 'COMPLETED', durationSeconds: 9 });
  });

  it.each([
    ['one that many nodes may share', storage('ReadWriteMany'), 'FITS'],
    ['a network file system', storage('ReadWriteOnce', { nfs: { server: 'nas', path: '/' } }), 'FITS'],
    [
      'a driver that attaches nothing',
      [
        ...storage(),
        {
          apiVersion: 'storage.k8s.io/v1',
          kind: 'CSIDriver',
          metadata: { name: 'disk' },
          spec: { attachRequired: false },
        },
      ],
      'FITS',
    ],
    ['an in-tree disk', storage('ReadWriteOnce', { awsElasticBlockStore: { volumeID: 'vol-1' } }), 'DOES_NOT_FIT'],
  ])('judges %s', async (_, objects, verdict) => {
    expect((await labWith(objects)).fit(web({ image: 'app:2' })).verdict).toBe(verdict);
  });

  it('starts a replacement in a drain only once the old pod is gone', async () => {
    expect((await labWith()).drain('a')).toMatchObject({ recovered: true, recoveredAtSeconds: 9 });
  });

  it('is seen by findings, headroom and scale-up alike', async () => {
    const lab = await labWith();
    expect(lab.ask('findings', {}).findings).toContainEqual(
      expect.objectContaining({ code: 'ROLLOUT_WOULD_STALL', message: expect.stringContaining('Multi-Attach') }),
    );
    expect(lab.ask('headroom', { workload: WEB }).workloads).toMatchObject([
      { additionalReplicas: 0, message: expect.stringContaining('Multi-Attach') },
    ]);
    expect(lab.ask('scaleUp', { manifest: manifestOf(web({ replicas: 2 })) })).toMatchObject({
      needed: true,
      options: [],
    });
  });

  it('warns where only the choice of node lets the new pod start', async () => {
    const lab = await labOf([node('a', { cpu: '64' }), node('b'), storage(), running(web(), ['a'])]);
    const answer = lab.fit(web({ image: 'app:2' }));
    expect([answer.verdict, warningCodes(answer)]).toEqual(['FITS', ['VOLUME_ATTACHED_ELSEWHERE']]);
  });

  it('knows a pod that waits for its disk in the snapshot, and starts it when the disk is free', async () => {
    const [waiting] = running(web({ replicas: 2 }), ['a', 'b'], { ready: false, status: { phase: 'Pending' } }).slice(
      -1,
    );
    const lab = await labOf([node('a'), node('b'), storage(), running(web({ replicas: 2 }), ['a']), waiting as Raw]);
    expect(lab.fit(web({ replicas: 2 }))).toMatchObject({
      fits: false,
      message: expect.stringContaining('Multi-Attach'),
    });
    expect(lab.drain('a').timeline).toContainEqual(
      expect.objectContaining({ type: 'POD_READY', pod: 'default/web-1', atSeconds: 9 }),
    );
  });
});

describe('a pod for another operating system', () => {
  const spec = { os: { name: 'linux' } };
  const web = deployment('web', { cpu: '1', spec });
  const labWith = (...objects: Raw[]) =>
    labOf([on('linux', 'linux'), on('windows', 'windows', 'amd64', '64'), objects]);

  it('is rejected by the kubelet, and a node selector mends that', async () => {
    const lab = await labWith();
    const answer = lab.fit(web);
    expect(answer).toMatchObject({
      verdict: 'DOES_NOT_FIT',
      placed: 0,
      message: expect.stringContaining('PodOSNotSupported'),
    });
    const fix = answer.hints.find(({ code }) => code === 'OS_NOT_SELECTED')?.fix;
    expect(lab.fit(web, fix?.request).placements).toEqual([{ node: 'linux', replicas: 1 }]);
  });

  it('is rejected for its label too, and as a daemon', async () => {
    const lab = await labWith();
    expect(lab.fit(deployment('web', { cpu: '1', labels: { [OS]: 'linux' } })).fits).toBe(false);
    expect(lab.fit(daemonSet('agent', { spec }))).toMatchObject({ fits: false, requested: 2, placed: 1 });
  });

  it('does not recover there in any question', async () => {
    const lab = await labWith(...running(web, ['linux']));
    expect(lab.drain('linux')).toMatchObject({ recovered: false, strandedPods: ['default/web-new-1'] });
    expect(lab.ask('explain', { pod: 'default/web-0' }).verdict).toBe('DOES_NOT_FIT');
    expect(lab.ask('resilience', {}).domains[0]).toMatchObject({ value: 'linux', recovered: false });
    expect(lab.ask('headroom', { workload: WEB }).workloads[0]?.additionalReplicas).toBe(0);
    expect(lab.ask('findings', {}).findings.map(({ code }) => code)).toContain('ROLLOUT_WOULD_STALL');
  });
});

describe('an architecture on which a workload has never run', () => {
  const nodes = [on('amd', 'linux'), on('arm', 'linux', 'arm64')];
  const either = { matchExpressions: [{ key: ARCH, operator: 'In', values: ['amd64', 'arm64'] }] };
  const affinity = {
    nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [either] } },
  };

  it('is warned of by every question that moves a pod there', async () => {
    const lab = await labOf([nodes, running(deployment('web', { cpu: '1' }), ['amd'])]);
    const answers = [
      lab.drain('amd'),
      lab.ask('drainability', {}),
      lab.ask('upgrade', { nodes: ['amd'] }),
      lab.ask('resilience', {}),
      lab.ask('headroom', { workload: WEB }),
      lab.fit(deployment('web', { cpu: '1', replicas: 6 })),
    ];
    expect(answers.map((answer) => warningCodes(answer).includes('PLATFORM_UNTRIED'))).toEqual(answers.map(() => true));
  });

  it.each([
    ['it runs there already', running(deployment('web'), ['amd', 'arm'])],
    ['it asks for both', running(deployment('web', { spec: { affinity } }), ['amd'])],
  ])('is not warned of where %s', async (_, objects) => {
    expect(warningCodes((await labOf([nodes, objects])).drain('amd'))).toEqual([]);
  });
});

describe('a sysctl', () => {
  const setting = (name: string) =>
    deployment('web', { spec: { securityContext: { sysctls: [{ name, value: '1' }] } } });

  it.each([
    ['net.core.somaxconn', 'v1.34.3', ['SYSCTL_UNSAFE']],
    ['net/ipv4/tcp_syncookies', 'v1.34.3', []],
    ['net.ipv4.tcp_rmem', 'v1.34.3', []],
    ['net.ipv4.tcp_rmem', 'v1.31.0', ['SYSCTL_UNSAFE']],
  ])('%s on %s gives %j', async (name, version, codes) => {
    expect(warningCodes((await labOf([node('a')], { version })).fit(setting(name)))).toEqual(codes);
  });

  it('is trusted only on a node that runs it', async () => {
    const web = setting('net.core.somaxconn');
    const labOn = (...hosts: string[]) => labOf([node('a'), node('b'), running(web, hosts)]);
    expect(warningCodes((await labOn('a')).drain('a'))).toEqual(['SYSCTL_UNSAFE']);
    expect(warningCodes((await labOn('a', 'b')).drain('a'))).toEqual([]);
  });
});

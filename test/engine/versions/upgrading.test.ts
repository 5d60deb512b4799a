import { describe, expect, it } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { daemonSet, deployment, node, pod, running, statefulSet } from '../../support/objects.js';

const nodes = [node('a'), node('b')];
const restarting = {
  containers: [
    { name: 'app', image: 'app:1', restartPolicy: 'Never', restartPolicyRules: [{ action: 'RestartAllContainers' }] },
  ],
};
const wide = { podManagementPolicy: 'Parallel', updateStrategy: { rollingUpdate: { maxUnavailable: 2 } } };

async function differences(objects, version: string, kubernetesVersion?: string) {
  const lab = await Lab.of([nodes, ...objects], { version, askedVersion: kubernetesVersion });
  const { findings } = lab.ask('findings', { kubernetesVersion });
  expect(lab.ask('findings', { kubernetesVersion }, { plain: true }).findings).toEqual(findings);
  return findings
    .filter(({ code }) => code === 'DIFFERS_BY_VERSION')
    .map(({ severity, subject, message }) => `${severity} ${subject}: ${message}`);
}

describe('findings', () => {
  const db = running(statefulSet('db', { workload: wide }), [...'aab']);

  it('say by default what the next release changes', async () => {
    expect(await differences([db, running(deployment('web'), [...'ab'])], 'v1.36.2')).toEqual([
      'INFO StatefulSet default/db: Under v1.37, a rollout takes down 2 pods at a time. Today, under v1.36, a rollout takes down one pod at a time.',
    ]);
  });

  it.each([
    ['v1.37.0', undefined],
    ['v1.34.3', undefined],
    ['v1.36.2', 'v1.36.2'],
  ])('say nothing of it on %s, asked about %s', async (version, asked) => {
    expect(await differences([db], version, asked)).toEqual([]);
  });

  it('tell patch releases apart', async () => {
    const broken = running(statefulSet('db', { workload: wide }), [...'ab'], { ready: false });
    expect(await differences([broken], 'v1.34.3', 'v1.35.2')).toEqual([
      expect.stringMatching(/^WARNING .* Under v1.35, a rollout cannot start/),
    ]);
  });

  it.each([
    [undefined, 'INFO'],
    ['v1.36', 'ERROR'],
  ])('name pods that no kubelet of today could take, asked about %s', async (asked, severity) => {
    const objects = [deployment, daemonSet].map((make, i) => running(make(`app${i}`, { spec: restarting }), [...'ab']));
    const expected = new RegExp(
      `^${severity} .* a replacement for default/app.-0 finds no free node .*required features`,
    );
    expect(await differences(objects, 'v1.35.6', asked)).toEqual([
      expect.stringMatching(expected),
      expect.stringMatching(expected),
    ]);
  });

  it('name pods that would go elsewhere only if a version is asked about', async () => {
    const objects = [
      [pod('x', { on: 'a', cpu: '1200m' }), pod('y', { on: 'b', cpu: '100m', memory: '400Mi' })],
      running(deployment('web', { cpu: '100m', memory: '2Gi' }), ['a']),
    ];
    const settings = {
      scheduler: { profiles: [{ plugins: { score: { disabled: [{ name: 'NodeResourcesFit' }] } } }] },
    };
    const messages = async (kubernetesVersion?: string) => {
      const lab = await Lab.of([nodes, ...objects], { version: 'v1.35.6', askedVersion: kubernetesVersion, settings });
      return lab.ask('findings', { kubernetesVersion }).findings.map(({ message }) => message);
    };
    expect(await messages()).toEqual([]);
    expect(await messages('v1.36')).toEqual([
      'Under v1.36, a replacement for default/web-0 goes to a. Today, under v1.35, it goes to b.',
    ]);
  });

  it("leave no trace of the next release's rules", async () => {
    const lab = await Lab.of([nodes, running(deployment('web', { spec: restarting }), [...'ab'])], {
      version: 'v1.35.6',
    });
    const before = lab.drain('a');
    expect(lab.ask('findings', {}).findings.map(({ code }) => code)).toContain('DIFFERS_BY_VERSION');
    expect(lab.drain('a')).toEqual(before);
    expect(before.recovered).toBe(true);
  });
});

it('refuses a question for a version that the cluster was not loaded for', async () => {
  const lab = await Lab.of(nodes);
  expect(() => lab.ask('capacity', { kubernetesVersion: 'v1.36' })).toThrow('not loaded for the version');
});

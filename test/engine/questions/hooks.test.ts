import { expect, it } from '@jest/globals';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { deployment, job, node, type Raw, running } from '../../support/objects.js';

const HELM = 'helm.sh/hook';
const ARGO = 'argocd.argoproj.io/hook';
const WAVE = 'argocd.argoproj.io/sync-wave';

const annotated = (object: Raw, annotations: object): Raw => ({
  ...object,
  metadata: { ...object.metadata, annotations },
});
const migrate = (annotations: object, cpu = '2') => annotated(job('migrate', { cpu }), annotations);
const web = (replicas = 4) => deployment('web', { cpu: '1', replicas });
const labWith = (...objects: Raw[]) => Lab.of([node('a', { cpu: '4' }), objects]);

it.each([
  [{ [HELM]: 'pre-install, pre-upgrade' }, 'FITS', [4, 1]],
  [{ [ARGO]: 'PreSync' }, 'FITS', [4, 1]],
  [{ [ARGO]: 'Sync', [WAVE]: '-1' }, 'FITS', [4, 1]],
  [{ [ARGO]: 'PreSync', [HELM]: 'post-install' }, 'FITS', [4, 1]],
  [{ [ARGO]: 'SyncFail' }, 'FITS', [4]],
  [{ [ARGO]: 'Sync' }, 'DOES_NOT_FIT', [4, 0]],
  [{ [ARGO]: 'PostSync' }, 'DOES_NOT_FIT', [4, 0]],
  [{ [HELM]: 'post-upgrade' }, 'DOES_NOT_FIT', [4, 0]],
  [{ [WAVE]: '-1' }, 'DOES_NOT_FIT', [2, 1]],
])('runs a Job with %j in its turn', async (annotations, verdict, placed) => {
  const answer = (await labWith()).fit([web(), migrate(annotations)]);
  expect([answer.verdict, answer.workloads.map((it) => it.placed)]).toEqual([verdict, placed]);
});

it('runs hooks one at a time, by weight', async () => {
  const hook = (name: string, weight: string, cpu: string) =>
    annotated(job(name, { cpu }), { [HELM]: 'pre-install', 'helm.sh/hook-weight': weight });
  const lab = await labWith();
  expect(lab.fit([hook('a', '5', '3'), hook('b', '-1', '3')]).verdict).toBe('FITS');
  const { warnings } = lab.fit([hook('a', '5', '9'), hook('b', '-1', '9')]);
  expect(warnings.filter(({ code }) => code === 'HOOK_BLOCKS_RELEASE')).toMatchObject([{ subject: 'Job default/b' }]);
});

it('gives a hook none of the room that the release behind it would free, and mends the hook', async () => {
  const lab = await labWith(...running(web(3), ['a', 'a', 'a']));
  const release = [web(1), migrate({ [HELM]: 'pre-upgrade' })];
  const answer = lab.fit(release);
  expect(answer.verdict).toBe('DOES_NOT_FIT');
  expect(answer.workloads).toMatchObject([
    { placed: 1 },
    { placed: 0, message: expect.stringContaining('Insufficient cpu') },
  ]);
  const fix = answer.workloads[1]?.hints.find((hint) => hint.fix)?.fix;
  expect(lab.fit(release, fix?.request).verdict).toBe('FITS');
});

it('runs a hook again although its last run is complete', async () => {
  const hook = migrate({ [HELM]: 'pre-upgrade' }, '9');
  const lab = await labWith({ ...hook, status: { succeeded: 1, conditions: [{ type: 'Complete', status: 'True' }] } });
  expect(lab.fit(hook)).toMatchObject({ verdict: 'DOES_NOT_FIT', operation: 'CREATE', requested: 1 });
});

it('leaves out an install hook where Helm has installed the release', async () => {
  const lab = await labWith(...running(annotated(web(), { 'meta.helm.sh/release-name': 'web' }), ['a', 'a', 'a', 'a']));
  const answer = lab.fit([web(), migrate({ [HELM]: 'pre-install' })]);
  expect([answer.verdict, answer.workloads.length]).toEqual(['FITS', 1]);
  expect(warningCodes(answer)).toContain('HOOK_LEFT_OUT');
});

it('gives the room back in a what-if and in a scale-up too', async () => {
  const lab = await labWith();
  const manifest = manifestOf(migrate({ [HELM]: 'post-install' }), web(2));
  expect(lab.fit(deployment('api', { cpu: '2' }), { changes: [{ apply: { manifest } }] }).verdict).toBe('FITS');
  expect(lab.ask('scaleUp', { manifest: manifestOf(migrate({ [ARGO]: 'PreSync' }), web()) }).needed).toBe(false);
  expect(lab.ask('scaleUp', { manifest: manifestOf(migrate({ [ARGO]: 'PostSync' }), web()) }).options[0]?.nodes).toBe(
    1,
  );
});

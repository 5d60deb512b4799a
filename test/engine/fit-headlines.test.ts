import { beforeAll, describe, expect, test } from '@jest/globals';
import type { MaxPodsRequest, ProviderName } from '../../src/engine/contract/providers.js';
import { headlineOf, marksOf, maxPodsOutcome } from '../../src/engine/headline/index.js';
import { maxPods } from '../../src/engine/providers/max-pods.js';
import { shippedTables } from '../../src/runtime/type-tables.js';
import { DEMO_OBJECTS, demoWorkload, NEW_IMAGE, ON_DELETE, RECREATE, TOO_LARGE } from '../support/demo-manifests.js';
import { Lab } from '../support/engine.js';
import { daemonSet, deployment, type Raw } from '../support/objects.js';

let lab: Lab;
beforeAll(async () => {
  lab = await Lab.of([DEMO_OBJECTS]);
});

const nowhere = daemonSet('agent', { spec: { nodeSelector: { disk: 'tape' } } });

test.each<[string, Raw, string, RegExp, string[]]>([
  ['a new workload', deployment('x', { replicas: 2 }), 'SAFE', /^Fits\. New .*: 2 of 2 replicas placed\.$/, []],
  ['an unchanged one', demoWorkload('search'), 'SAFE', /^Fits\. Unchanged .* At least 3 pods stay Ready\.$/, []],
  [
    'a stuck rollout',
    demoWorkload('search', {}, TOO_LARGE),
    'DANGER',
    /Update of .*: 0 of 3 replicas get the new template\. At least 3 pods stay Ready\.$/,
    ['STUCK'],
  ],
  [
    'a stuck Recreate',
    demoWorkload('search', RECREATE, TOO_LARGE),
    'DANGER',
    /0 of 3 replicas get the new template\. It loses all 3 Ready pods for good\.$/,
    ['STAYS_DOWN', 'STUCK'],
  ],
  [
    'a Recreate that completes',
    demoWorkload('catalog', RECREATE, NEW_IMAGE),
    'CAUTION',
    /^Fits, but Deployment shop\/catalog goes down\. .* For a while no pod is Ready\.$/,
    ['DOWNTIME'],
  ],
  [
    'OnDelete',
    demoWorkload('postgres', ON_DELETE, NEW_IMAGE),
    'CAUTION',
    /^Fits, with 2 pods left on the old template\. .* is not tested\. At least 2 pods stay Ready\.$/,
    ['HELD_BACK'],
  ],
  ['a DaemonSet on no node', nowhere, 'CAUTION', /^Fits, with 1 DaemonSet on no node\./, ['NOWHERE']],
])('the headline of %s', (_, workload, severity, words, marks) => {
  const answer = lab.fit(workload);
  const headline = headlineOf('fit', answer);
  expect(headline.severity).toBe(severity);
  expect(`${headline.text}. ${headline.detail}`).toMatch(words);
  expect(marksOf(answer, answer.warnings).map(({ code }) => code)).toEqual(marks);
});

test('the headline of a chart counts each kind of change, and names what fails', () => {
  const chart = [deployment('x', { replicas: 2 }), demoWorkload('mailer'), demoWorkload('search', {}, TOO_LARGE)];
  expect(headlineOf('fit', lab.fit(chart)).detail).toBe(
    '3 workloads (1 new, 1 updated, 1 unchanged): 3 of 6 replicas placed. Deployment shop/search falls short. ' +
      'What is updated keeps Ready pods throughout.',
  );
});

describe('max pods', () => {
  test.each<[ProviderName, MaxPodsRequest, string, RegExp]>([
    [
      'TKE',
      { networkMode: 'VPC_CNI', instanceType: 'S5.SMALL2' },
      'CAUTION',
      /Where nodes offer \S+\/eni-ip, .* Pending/,
    ],
    ['TKE', { networkMode: 'GLOBAL_ROUTER' }, 'SAFE', /^Every slot has an address\.$/],
    ['EKS', { instanceType: 'm5.large' }, 'SAFE', /^Only hostNetwork pods can start in the other 2 slots\.$/],
    ['EKS', { networkMode: 'PREFIX_DELEGATION', instanceType: 'm5.large' }, 'SAFE', /^Every slot/],
    ['ACK', { networkMode: 'FLANNEL', maxPods: 64 }, 'CAUTION', /counts only slots, so a further pod is bound/],
  ])('on %s with %j', (provider, request, severity, detail) => {
    const outcome = maxPodsOutcome(maxPods(provider, request, { settings: {}, tables: shippedTables }));
    expect(outcome).toMatchObject({ severity, detail: expect.stringMatching(detail) });
  });
});

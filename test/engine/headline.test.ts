import { expect, test } from '@jest/globals';
import { headlineOf } from '../../src/engine/headline/index.js';

const fit = (verdict: string, workload: object) => ({
  verdict,
  warnings: [],
  workloads: [
    {
      ...{ kind: 'Deployment', namespace: 'shop', name: 'web', operation: 'CREATE' },
      ...{ requested: 120, placed: 120, withoutIp: 0, preemptions: [], rollout: null, ...workload },
    },
  ],
});

test('replicas without an address are not told as placed', () => {
  expect(headlineOf('fit', fit('DOES_NOT_FIT', { withoutIp: 29 }))).toMatchObject({
    severity: 'DANGER',
    detail: 'New Deployment shop/web: 91 start, 29 lack an IP.',
  });
});

test('a victim that never comes back turns a yes red', () => {
  const severityWith = (replacement: object | null) => {
    const preemptions = [{ victims: ['shop/db-0'], replacements: [replacement] }];
    return headlineOf('fit', fit('FITS_WITH_PREEMPTION', { preemptions })).severity;
  };
  expect([severityWith({ readyAtSeconds: 10 }), severityWith(null)]).toEqual(['CAUTION', 'DANGER']);
});

test('a snapshot of over a day is weak', () => {
  const severityAt = (ageSeconds: number) => headlineOf('fit', fit('FITS', {}), { ageSeconds }).severity;
  expect([severityAt(3600), severityAt(2 * 86_400)]).toEqual(['SAFE', 'CAUTION']);
});

import { expect, test } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { budget, deployment, node, running } from '../../support/objects.js';

/** Two replicas under a budget of one; the one that stays has not started yet. */
async function drainWhile(reason: string, startTime: string) {
  const web = deployment('web', { replicas: 2 });
  const status = { phase: 'Pending', startTime, containerStatuses: [{ name: 'app', state: { waiting: { reason } } }] };
  const starting = running(web, ['a', 'b'], { ready: false, status }).slice(-1);
  const lab = await Lab.of([[node('a'), node('b')], running(web, ['a']), starting, budget('web', { minAvailable: 1 })]);
  return lab.drain('a');
}

test('a pod that is still being set up turns Ready, and frees the budget', async () => {
  const { outcome, pods } = await drainWhile('ContainerCreating', '2025-12-31T23:59:50Z');
  expect([outcome, pods[0]?.removedAtSeconds]).toEqual(['COMPLETED', 10]);
});

test.each([
  ['has been set up for an hour', 'ContainerCreating', '2025-12-31T23:00:00Z'],
  ['cannot pull its image', 'ImagePullBackOff', '2025-12-31T23:59:50Z'],
])('a pod that %s never does', async (_, reason, startTime) => {
  const { outcome, blockers } = await drainWhile(reason, startTime);
  expect([outcome, blockers[0]?.code]).toEqual(['BLOCKED', 'UNREADY_PODS']);
});

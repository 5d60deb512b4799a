import { expect, test } from '@jest/globals';
import { ServerProcess } from './support/process.js';
import { createStorage } from './support/storage.js';

test('a job is queued with its transaction, and survives the loss of the replica that took it', async () => {
  const storage = await createStorage();
  const replicas: ServerProcess[] = [];
  const takesJob = (env: object) => {
    replicas.unshift(new ServerProcess({ ...storage.env, ...env }, 'test/api/support/job-replica.js'));
    return replicas[0].logged('took the job');
  };
  try {
    expect(await takesJob({ SEND: '1', HANG: '1' })).toMatchObject({ from: 'a transaction that committed' });
    await replicas[0].stop('SIGKILL');
    expect(await takesJob({})).toMatchObject({ from: 'a transaction that committed' });
  } finally {
    for (const replica of replicas) await replica.stop('SIGKILL');
    await storage.remove();
  }
});

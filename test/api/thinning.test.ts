import { expect, test } from '@jest/globals';
import { dumpOf } from './support/dumps.js';
import { eventually } from './support/process.js';
import { useServer } from './support/server.js';

const [HOUR, DAY] = [3600, 86_400];
const retention = {
  thinning: [
    { olderThanSeconds: DAY, onePerSeconds: HOUR },
    { olderThanSeconds: 7 * DAY, onePerSeconds: DAY },
  ],
};
const server = useServer({ STOWAGE_JOB_POLL_SECONDS: '0.5', STOWAGE_NEW_CLUSTER_RETENTION: JSON.stringify(retention) });

const midnight = Math.floor(Date.now() / 1000 / DAY) * DAY;
const at = (daysAgo: number, hour: number) => new Date((midnight - daysAgo * DAY + hour * HOUR) * 1000).toISOString();
const keptIn = async (cluster: string): Promise<string[]> =>
  (await server.get(`/v1/clusters/${cluster}/snapshots`)).items.map(({ takenAt }: { takenAt: string }) => takenAt);

test('a new cluster keeps the first snapshot of each period, and all recent ones', async () => {
  const recent = [2000, 1000].map((milliseconds) => new Date(Date.now() - milliseconds).toISOString());
  const staying = [at(10, 1), at(9, 23), at(3, 1), at(3, 2.5), ...recent];
  const going = [at(10, 5), at(10, 23.9), at(3, 1.25), at(3, 2.75)];

  for (const takenAt of [...going, ...staying]) await server.upload('new', dumpOf(1), { takenAt });

  await eventually('retention has run', async () => (await keptIn('new')).length <= staying.length, 60);
  expect(await keptIn('new')).toEqual(staying.toReversed());
});

test('a cluster that exists gets no retention', async () => {
  const put = () => server.api.put('/v1/clusters/kept').send({ settings: {} }).expect(200);
  const [created, replaced] = [await put(), await put()];
  await server.upload('kept', dumpOf(1));

  const clusters = [created.body, replaced.body, await server.get('/v1/clusters/kept')];

  expect(clusters.map(({ settings }) => settings.retention)).toMatchObject([retention, null, null]);
});

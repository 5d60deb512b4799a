import { manifestOf } from './dumps.js';
import { eventually } from './process.js';
import type { Client } from './server.js';

const scale = (replicas: number) => ({ scale: { workload: { name: 'api' }, replicas } });

/** What-if changes that keep a worker at work for minutes, on a cluster of 3,000 nodes. */
export const ENDLESS_CHANGES = [
  { apply: { manifest: manifestOf(1, { resources: {} }) } },
  ...Array.from({ length: 999 }, (_, index) => scale(index % 2 ? 1 : 100_000)),
];

/** A consolidation's fields, with which each plan that it tries has to start 190,000 pods. */
export const SLOW_CONSOLIDATION = {
  changes: [{ apply: { manifest: manifestOf(1, { resources: { requests: { cpu: '10m' } } }) } }],
  surviving: ['PEAK'],
  peak: { overrides: [{ workload: { name: 'api' }, replicas: 190_000 }] },
};

/** How many of a pool's workers are busy, and how much work is queued for them. */
export async function loadOf(server: Client, work = 'questions') {
  const { text } = await server.api.get('/metrics').expect(200);
  const gauge = (name: string) =>
    Number(new RegExp(`^stowage_${name}\\{work="${work}"\\} (\\d+)`, 'm').exec(text)?.[1]);
  return { busy: gauge('workers_busy'), queued: gauge('worker_queue_length') };
}

export function untilLoad(server: Client, busy: number, queued: number, work?: string) {
  return eventually(
    `${busy} workers are busy, and ${queued} wait`,
    async () => {
      const load = await loadOf(server, work);
      return load.busy === busy && load.queued === queued;
    },
    40,
  );
}

export async function newCaller(server: Client, grant: object = { role: 'UPLOAD' }) {
  const { body } = await server.api
    .post('/v1/tokens')
    .send({ name: 'caller', ...grant })
    .expect(201);
  return server.as(body.secret);
}

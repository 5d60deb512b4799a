import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { freshWorkload, timeDrain, timeFit } from '../questions.js';
import { duration, printTable, target } from '../report.js';
import { HttpError, type Service } from '../service.js';
import { Site } from '../site.js';
import type { Suite } from './suite.js';

const { CLUSTER } = Site;
const CLIENTS = 50;
const MOST_REQUESTS = 20_000;
const LONGEST_RUN_MS = 60_000;
const GREEDY_QUESTIONS = 30;
const PAUSE_MS = 500;
const MOST_PROBES = 3600;
const PROBE = fileURLToPath(new URL('../probe.ts', import.meta.url));

const percentile = (values: number[], share: number) =>
  values.sort((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
const spread = (values: number[]) =>
  `median ${duration(percentile(values, 0.5))}, longest ${duration(percentile(values, 1))}`;

/** One token asks for many upgrades in one query, while another caller asks one quick fit after another. */
async function besideGreedyCaller(service: Service, nodes: number): Promise<void> {
  const token = await service.send<{ secret: string }>('POST', '/v1/tokens', '{"name": "greedy", "role": "READ"}');
  const flags = 'selector: "pool=pool-0", ignoreDaemonSets: true, maxUnavailable: 10';
  const upgrade = `upgrade(cluster: "${CLUSTER}", ${flags}) { outcome }`;
  const query = `{ ${Array.from({ length: GREEDY_QUESTIONS }, (_, index) => `u${index}: ${upgrade}`).join(' ')} }`;
  const greedy = service.send<{ errors?: unknown }>('POST', '/graphql', JSON.stringify({ query }), token.body.secret);
  const running = { isOver: false };
  const end = () => (running.isOver = true);
  greedy.then(end, end);
  const waits: number[] = [];
  while (!running.isOver && waits.length < MOST_REQUESTS) {
    await sleep(PAUSE_MS);
    waits.push(await timeFit(service, CLUSTER, [freshWorkload(1)]));
  }
  const { ms, body } = await greedy;
  assert.equal(body.errors, undefined);
  const share = percentile(waits, 1) / ms;
  printTable(`A quick fit beside another caller's ${GREEDY_QUESTIONS} upgrades, on ${nodes} nodes`, [
    ['Measure', 'Result', 'Target'],
    ['The greedy query', duration(ms), ''],
    ['Quick fits', `${waits.length}; ${spread(waits)}`, ''],
    ["The longest, against the greedy query's time", share.toFixed(3), target('under 0.1', share < 0.1)],
  ]);
}

/** Many clients ask mixed questions for as long as an upload takes, while a probe watches the event loop. */
export const load: Suite = async (bench) => {
  const { service, dump: file, nodes } = await bench.site('mixed', bench.nodes);
  const questions = [
    () => timeFit(service, CLUSTER, [freshWorkload(20)]),
    (turn: number) => timeDrain(service, CLUSTER, turn % nodes),
    () => timeFit(service, CLUSTER, [freshWorkload(1)], { verdicts: true }),
    async () => (await service.send('GET', `/v1/clusters/${CLUSTER}/capacity`)).ms,
  ];
  const [answered, probes, failures] = [[] as number[], [] as number[], [] as unknown[]];
  const deadline = performance.now() + LONGEST_RUN_MS;
  let [sent, refused, uploading] = [0, 0, true];
  const isOn = () => uploading && sent < MOST_REQUESTS && performance.now() < deadline;

  const client = async () => {
    while (isOn()) {
      const turn = sent++;
      await questions[turn % questions.length]?.(turn).then(
        (ms) => answered.push(ms),
        (error: unknown) =>
          error instanceof HttpError && [429, 503].includes(error.status) ? refused++ : failures.push(error),
      );
    }
  };
  const probe = spawn(process.execPath, ['--import', 'tsx', PROBE, service.url, String(MOST_PROBES)]);
  const lines = createInterface(probe.stdout).on('line', (line) => probes.push(Number(line)));
  await once(lines, 'line');
  const upload = service.upload(`${CLUSTER}-2`, file).finally(() => (uploading = false));
  const [{ ms }] = await Promise.all([upload, ...Array.from({ length: CLIENTS }, client)]).finally(() => probe.kill());

  if (failures.length > 0) console.error(failures[0]);
  printTable(`${CLIENTS} clients during an upload of ${nodes} nodes`, [
    ['Measure', 'Result', 'Target'],
    ['The upload', duration(ms), ''],
    ['Questions answered', `${answered.length}; ${spread(answered)}`, ''],
    ['Refused with 429 or 503', String(refused), ''],
    ['Other errors', String(failures.length), target('none', failures.length === 0)],
    [
      '`/livez`',
      spread(probes),
      target('never waits for a question', percentile(probes, 1) < percentile(answered, 0.5)),
    ],
  ]);
  const smaller = await bench.site('mixed', nodes / 5);
  await besideGreedyCaller(smaller.service, smaller.nodes);
};

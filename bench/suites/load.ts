import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { freshWorkload, timeDrain, timeFit } from '../questions.js';
import { duration, printTable, target } from '../report.js';
import { HttpError, withService } from '../service.js';
import type { Suite } from './suite.js';

const CLUSTER = 'load';
const CLIENTS = 50;
const MOST_REQUESTS = 20_000;
const LONGEST_RUN_MS = 180_000;
const MOST_PROBES = 3600;
const PROBE = fileURLToPath(new URL('../probe.ts', import.meta.url));

const percentile = (values: number[], share: number) =>
  values.sort((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;

/** Many clients ask mixed questions for as long as an upload takes, while a probe watches the event loop. */
export const load: Suite = async ({ nodes, dump }) => {
  const file = await dump('json', nodes);
  await withService(async (service) => {
    await service.upload(CLUSTER, file);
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
    const [{ ms }] = await Promise.all([upload, ...Array.from({ length: CLIENTS }, client)]).finally(() =>
      probe.kill(),
    );

    if (failures.length > 0) console.error(failures[0]);
    const spread = (values: number[]) =>
      `median ${duration(percentile(values, 0.5))}, longest ${duration(percentile(values, 1))}`;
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
  });
};

// Each request differs from the last in name and size, so that no remembered work can serve it.
import assert from 'node:assert/strict';
import { sumOf } from '../src/engine/base/collections.js';
import type { DrainabilityAnswer, DrainAnswer } from '../src/engine/contract/drain.js';
import type { FitAnswer } from '../src/engine/contract/fit.js';
import { newDeployment, nodeName, RACE_RULES, type RaceWorkload } from './cluster.js';
import type { Service } from './service.js';

const RUNS = 11;
/** A question is not asked again once its runs have taken this long. */
const ENOUGH_MS = 2000;
let requests = 0;

export interface Question {
  readonly name: string;
  /** Asks once, checks the answer, and returns the milliseconds that it took. */
  time(asking: { service: Service; cluster: string; nodes: number; run: number }): Promise<number>;
}

export const raceReplicas = (nodes: number) => Math.min(1000, Math.floor(nodes / 2));

export async function median(
  measure: (run: number) => Promise<number>,
  runs = RUNS,
  enoughMs = Infinity,
): Promise<number> {
  const times: number[] = [];
  while (times.length < runs && sumOf(times, Number) < enoughMs) times.push(await measure(times.length));
  return times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;
}

/** The median of as many runs as are worth the wait. */
export const typically = (measure: (run: number) => Promise<number>) => median(measure, RUNS, ENOUGH_MS);

export function freshWorkload(replicas: number, rulesFor: (app: string) => object = RACE_RULES.plain) {
  const name = `bench-${++requests}`;
  return newDeployment(name, replicas, { memory: `${524_288 + requests}Ki`, rules: rulesFor(name) });
}

/** Times a fit, and checks that all its replicas were placed. */
export async function timeFit(
  service: Service,
  cluster: string,
  workloads: readonly object[],
  options: object = {},
): Promise<number> {
  const manifest = workloads.map((workload) => JSON.stringify(workload)).join('\n---\n');
  const { ms, body } = await service.post<FitAnswer>(cluster, 'fit', { manifest, verdicts: false, ...options });
  assert.ok(body.fits, `The fit failed: ${body.workloads.find(({ message }) => message)?.message}`);
  return ms;
}

export function timeRace(service: Service, cluster: string, nodes: number, workload: RaceWorkload): Promise<number> {
  return median(() => timeFit(service, cluster, [freshWorkload(raceReplicas(nodes), RACE_RULES[workload])]));
}

export async function timeDrain(service: Service, cluster: string, node: number): Promise<number> {
  const { ms, body } = await service.post<DrainAnswer>(cluster, 'drain', {
    nodes: [nodeName(node)],
    ignoreDaemonSets: true,
  });
  assert.equal(body.outcome, 'COMPLETED');
  return ms;
}

export async function timeDrainability(service: Service, cluster: string, nodes: number): Promise<number> {
  const { ms, body } = await service.send<DrainabilityAnswer>(
    'GET',
    `/v1/clusters/${cluster}/drainability?ignoreDaemonSets=true`,
  );
  assert.equal(body.nodes.length, nodes);
  return ms;
}

// Each request differs from the last in name and size, so that no remembered work can serve it.
import assert from 'node:assert/strict';
import type { DrainabilityAnswer, DrainAnswer } from '../src/engine/contract/drain.js';
import type { FitAnswer } from '../src/engine/contract/fit.js';
import { newDeployment, nodeName, RACE_RULES, type RaceWorkload } from './cluster.js';
import type { Service } from './service.js';

const RUNS = 11;
let requests = 0;

export const raceReplicas = (nodes: number) => Math.min(1000, Math.floor(nodes / 2));

export async function median(measure: (run: number) => Promise<number>, runs = RUNS): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await measure(run));
  return times.sort((a, b) => a - b)[runs >> 1] ?? NaN;
}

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

import { setTimeout as sleep } from 'node:timers/promises';
import type { PodObject } from '../../../src/engine/kubernetes/index.js';
import { AT_ONCE, type PodListener, type PodTiming } from '../../support/kubernetes/kubelets.js';
import { until } from '../../support/kubernetes/wait.js';
import { type Draft, draft } from '../generate/objects.js';
import { SHARED_OBJECTS, type TimedScenario } from '../generate/timed-scenario.js';
import type { Snapshot } from '../recording.js';
import type { Lab } from './lab.js';
import { OrderedScheduler } from './ordered-scheduler.js';
import { isReady, keyOf } from './pod-states.js';

const LONGEST_DELAY_SECONDS = 0.8;

/** The machine was too busy for the run's times to mean anything. */
export class Disturbed extends Error {}

export function checkDelay(who: string, seconds: number): void {
  if (seconds > LONGEST_DELAY_SECONDS) throw new Disturbed(`${who} ${seconds.toFixed(1)} s late`);
}

const timings = new Map<string | undefined, PodTiming>();

export async function prepareLabForTimedRuns(lab: Lab): Promise<OrderedScheduler> {
  for (const object of SHARED_OBJECTS) await lab.api.create(object);
  lab.kubelets.timingOf = (pod) => timings.get(pod.metadata.namespace) ?? AT_ONCE;
  return OrderedScheduler.start(lab.plane);
}

/** One scenario on a control plane that it may share with others, and a stopwatch on its pods. */
export class TimedRun {
  private startedAt = 0;
  private lastChangeAt = 0;
  private listener: PodListener = () => undefined;

  constructor(
    private readonly lab: Lab,
    private readonly scenario: TimedScenario,
  ) {}

  get pods(): PodObject[] {
    return [...this.lab.kubelets.pods.values()].filter((pod) => pod.metadata.namespace === this.scenario.namespace);
  }

  /** Seconds since `start`, to a tenth. */
  get now(): number {
    return Math.round((performance.now() - this.startedAt) / 100) / 10;
  }

  async build(): Promise<void> {
    const { namespace, nodes, workloads, policies } = this.scenario;
    await this.lab.api.create(draft('v1', 'Namespace', { name: namespace, labels: { scenario: namespace } }));
    await Promise.all(nodes.map((node) => this.lab.plane.addNode(node)));
    for (const manifest of workloads) {
      await this.lab.api.create(manifest);
      const isUp = (): boolean => this.lab.podsOf(manifest).filter(isReady).length === this.replicasOf(manifest);
      await until(`the pods of ${keyOf(manifest)}`, isUp);
    }
    await Promise.all(policies.map((policy) => this.lab.api.create(policy)));
  }

  async snapshot(): Promise<{ kubernetes: string; snapshot: Snapshot; takenAt: string }> {
    return { kubernetes: this.lab.plane.version, ...(await this.lab.snapshot(this.scenario.namespace)) };
  }

  /** Gives pods the scenario's timing, and reports each change of one from now on. */
  start(onChange: (pod: PodObject, isGone: boolean) => void): void {
    timings.set(this.scenario.namespace, this.scenario.timing);
    this.lab.kubelets.worstDelays.delete(this.scenario.namespace);
    this.resetClock();
    this.listener = (type, pod) => {
      if (pod.metadata.namespace !== this.scenario.namespace) return;
      this.lastChangeAt = performance.now();
      onChange(pod, type === 'DELETED');
    };
    this.lab.kubelets.listeners.add(this.listener);
  }

  resetClock(): void {
    this.startedAt = this.lastChangeAt = performance.now();
  }

  /** Waits until no pod has changed for longer than anything in the scenario takes, and `isOver` holds. */
  async untilQuiet(isOver = (): boolean => true): Promise<void> {
    const hasJob = this.scenario.workloads.some(({ kind }) => kind === 'Job');
    // A Job waits up to 80 s after four failures, and a refused creation is retried ever more slowly.
    const quietMilliseconds = hasJob ? 90_000 : 25_000;
    while (performance.now() - this.lastChangeAt < quietMilliseconds || !isOver()) await sleep(500);
    this.lab.kubelets.listeners.delete(this.listener);
    checkDelay('the kubelets were', this.lab.kubelets.worstDelays.get(this.scenario.namespace) ?? 0);
  }

  private replicasOf({ kind, spec }: Draft): number {
    const { replicas, parallelism } = spec as { replicas?: number; parallelism?: number };
    return kind === 'DaemonSet' ? this.scenario.nodes.length : (replicas ?? parallelism ?? 1);
  }
}

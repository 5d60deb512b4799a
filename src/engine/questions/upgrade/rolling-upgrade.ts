import { WAITING_TAINT } from '../../commands/upgrade.js';
import type { UpgradeRequest } from '../../contract/upgrade.js';
import type { ClusterNode } from '../../model/node.js';
import { Phase, toMilliseconds } from '../../simulation/event-queue.js';
import type { DrainOptions } from '../../simulation/kubectl/drain-filters.js';
import { startDrain } from '../../simulation/kubectl/kubectl-drain.js';
import type { NodeDrain } from '../../simulation/kubectl/node-drain.js';
import { NodeLifecycle } from '../../simulation/node-lifecycle.js';
import type { Simulation } from '../../simulation/simulation.js';
import type { Step, WavePlan } from './waves.js';

export type UpgradeOptions = DrainOptions & UpgradeRequest;

export interface WaveRun {
  readonly plan: WavePlan;
  /** Empty until its nodes are cordoned. */
  readonly drains: NodeDrain[];
  startedAtSeconds: number | null;
  endedAtSeconds: number | null;
}

export function taintAsWaiting({ nodes }: Simulation, waiting: readonly ClusterNode[]): void {
  for (const node of waiting) nodes.setTaints(node, [...node.taints, WAITING_TAINT]);
}

/** Takes the waves one after another, with one kubectl for each node. A drain that does not complete stops it. */
export class RollingUpgrade {
  readonly waves: WaveRun[] = [];
  private readonly lifecycle: NodeLifecycle;

  constructor(
    private readonly simulation: Simulation,
    private readonly options: DrainOptions & Pick<UpgradeOptions, 'nodeAwaySeconds' | 'taintWaitingNodes'>,
    private readonly plans: Iterator<WavePlan>,
    private readonly onWaveEnd?: (wave: WaveRun) => void,
  ) {
    this.lifecycle = new NodeLifecycle(simulation);
  }

  run(): void {
    this.startWave();
    this.simulation.run();
    this.planRest();
  }

  /** The waves that were never reached are still part of the plan. */
  planRest(): void {
    while (this.nextWave()) continue;
  }

  private nextWave(): WaveRun | null {
    const next = this.plans.next();
    if (next.done) return null;
    const wave = { plan: next.value, drains: [], startedAtSeconds: null, endedAtSeconds: null };
    this.waves.push(wave);
    return wave;
  }

  private startWave(): void {
    const { clock, nodes } = this.simulation;
    const wave = this.nextWave();
    if (wave === null) return;
    wave.startedAtSeconds = clock.seconds;
    const onEnd = (): void => {
      wave.endedAtSeconds = clock.seconds;
      this.onWaveEnd?.(wave);
      this.startWave();
    };
    const { surge } = wave.plan;
    if (surge.length === 0) {
      this.drain(wave, onEnd);
      return;
    }
    this.whenNodeIsUp(() => {
      for (const node of surge) nodes.join(node);
      this.drain(wave, onEnd);
    });
  }

  private drain({ plan: { steps }, drains }: WaveRun, onEnd: () => void): void {
    const { simulation, options } = this;
    let open = steps.length;
    const onNodeDone = (): void => {
      if (--open === 0) onEnd();
    };
    // All are cordoned first, or the pods of one would land on the next.
    if (steps.length > 1) for (const { node } of steps) simulation.nodes.cordon(node);
    for (const step of steps) {
      const started: NodeDrain[] = startDrain(simulation, [step.node], options, () => {
        if (started.every(({ outcome }) => outcome === 'COMPLETED')) this.finish(step, onNodeDone);
      });
      drains.push(...started);
    }
  }

  private finish({ node, successor, uncordons }: Step, onDone: () => void): void {
    const { nodes } = this.simulation;
    if (successor === node) this.lifecycle.lose([node]);
    else nodes.remove(node);
    if (successor === null) {
      onDone();
      return;
    }
    this.whenNodeIsUp(() => {
      if (successor !== node) nodes.join(successor);
      this.lifecycle.restore(node);
      if (successor === node && this.options.taintWaitingNodes) {
        nodes.setTaints(
          node,
          node.taints.filter((taint) => taint !== WAITING_TAINT),
        );
      }
      if (uncordons) nodes.uncordon(node);
      onDone();
    });
  }

  private whenNodeIsUp(action: () => void): void {
    this.simulation.clock.after(toMilliseconds(this.options.nodeAwaySeconds), Phase.CLUSTER, action);
  }
}

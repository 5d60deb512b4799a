import type { Blocker, DrainOutcome } from '../../../contract/drain.js';
import type { UpgradeSettings } from '../../../contract/upgrade.js';
import type { ClusterNode } from '../../../model/node.js';
import { describeWorkload } from '../../../model/workload.js';
import { type CloudStep, type CloudWave, limitOnNodesLike } from '../../../providers/index.js';
import { Phase, toMilliseconds } from '../../../simulation/event-queue.js';
import { Client } from '../../../simulation/kubectl/client.js';
import type { DrainOptions } from '../../../simulation/kubectl/drain-filters.js';
import { startDrain } from '../../../simulation/kubectl/kubectl-drain.js';
import { NodeDrain } from '../../../simulation/kubectl/node-drain.js';
import { NodeLifecycle } from '../../../simulation/node-lifecycle.js';
import type { Simulation } from '../../../simulation/simulation.js';
import { prepareCopies } from '../../new-nodes.js';
import type { WaveRun } from '../rolling-upgrade.js';

export interface CloudOptions extends UpgradeSettings {
  readonly drain: DrainOptions;
  readonly nodeAwaySeconds: number;
}

/** Takes a cloud's waves one after another, and ends a drain that runs out of time as the cloud does. */
export class CloudRun {
  readonly waves: readonly WaveRun[];
  /** The first drain of each node. */
  readonly drains = new Map<ClusterNode, NodeDrain>();
  /** When each new node joined. */
  readonly joined = new Map<ClusterNode, number>();
  /** What stops it before any drain. */
  readonly refusals: Blocker[] = [];
  stoppedAtSeconds: number | null = null;
  private readonly lifecycle: NodeLifecycle;

  constructor(
    private readonly simulation: Simulation,
    private readonly options: CloudOptions,
    private readonly plans: readonly CloudWave[],
  ) {
    this.lifecycle = new NodeLifecycle(simulation);
    this.waves = plans.map(({ surge = [], steps }) => ({
      plan: { surge, steps: steps.map((step) => ({ ...step, uncordons: false })) },
      drains: [],
      startedAtSeconds: null,
      endedAtSeconds: null,
    }));
  }

  run(): void {
    this.startWave(0);
    this.simulation.run();
  }

  private startWave(index: number): void {
    const { clock, session } = this.simulation;
    const [plan, wave] = [this.plans[index], this.waves[index]];
    if (plan === undefined || wave === undefined) return;
    const { surge = [], steps, waitSeconds = 0, surgesMeanwhile = false } = plan;
    if (!this.hasAddressesFor(surge, steps)) return;
    wave.startedAtSeconds = clock.seconds;
    let open = steps.length + 1;
    const onPartDone = (): void => {
      if (--open > 0) return;
      wave.endedAtSeconds = clock.seconds;
      session.host.progress(index + 1, this.plans.length);
      this.startWave(index + 1);
    };
    const takeNodes = (): void => this.takeNodes(plan, onPartDone);
    const surgeSeconds = surge.length > 0 ? this.options.nodeAwaySeconds : 0;
    this.after(surgeSeconds, () => {
      for (const node of surge) this.join(node);
      onPartDone();
    });
    this.after(waitSeconds + (surgesMeanwhile ? 0 : surgeSeconds), takeNodes);
  }

  /** A surge may pass a pool's maximum, which binds only its autoscaler, but not the address ranges. */
  private hasAddressesFor(surge: readonly ClusterNode[], steps: readonly CloudStep[]): boolean {
    const { nodes, settings, tables } = this.simulation.cluster;
    const context = { settings: { ...settings, nodePools: undefined }, tables };
    const present = nodes.all.map(({ object }) => object);
    const limit = surge[0] && limitOnNodesLike(surge[0].object, present, context);
    if (!limit || limit.room >= surge.length) return true;
    const cause = `only ${limit.room} of ${surge.length} new node(s) can join, because of ${limit.bound}`;
    const message = `The surge fails: ${cause}. ${limit.remedy}.`;
    for (const { node } of steps.slice(0, 1))
      this.refuse(node, 'FAILED', { code: limit.code, message, cause, pod: '' });
    return false;
  }

  private takeNodes(plan: CloudWave, onNodeDone: () => void): void {
    const { steps, cordons = [], removal, sparesLastReplicas } = plan;
    if (sparesLastReplicas && steps.some(({ node }) => this.holdsLastReplicas(node))) return;
    if (removal === 'NONE') {
      for (const { node } of steps) this.restartKubelet(node, onNodeDone);
      return;
    }
    const wereCordoned = new Set(steps.map(({ node }) => node).filter((node) => node.cordoned));
    // All are cordoned first, or the pods of one would land on the next.
    for (const node of [...cordons, ...steps.map((step) => step.node)]) {
      if (!node.cordoned) this.simulation.nodes.cordon(node);
    }
    for (const step of steps) {
      this.drain(step.node, plan, onNodeDone, () => {
        if (plan.keepsNodes) onNodeDone();
        else this.after(plan.pauseSeconds ?? 0, () => this.retire(step, !wereCordoned.has(step.node), onNodeDone));
      });
    }
  }

  private holdsLastReplicas(node: ClusterNode): boolean {
    const last = node.pods.filter(
      ({ active, belongsToNode, controller, workload }) =>
        active &&
        !belongsToNode &&
        controller.replacesPods &&
        !controller.type.runsToCompletion &&
        workload.pods.every((pod) => pod.node === node || !pod.active || !pod.bound),
    );
    for (const { id, workload } of last) {
      const cause = `its drain would leave ${describeWorkload(workload.ref)} with no pod`;
      const message = `The check before the upgrade of ${node.name} fails: ${cause}`;
      this.refuse(node, 'REFUSED', { code: 'LAST_REPLICA', message, cause, pod: id });
    }
    return last.length > 0;
  }

  private drain(node: ClusterNode, plan: CloudWave, onSetAside: () => void, onDrained: () => void): void {
    const { simulation, options } = this;
    const { clock, api } = simulation;
    const flags = {
      ...options.drain,
      timeoutSeconds: options.timeoutSeconds,
      disableEviction: plan.removal === 'DELETION',
    };
    const deadline = clock.seconds + options.timeoutSeconds;
    const giveUp = (drain: NodeDrain): void => {
      const whenBlocked = plan.whenBlocked ?? options.whenBlocked;
      drain.endedAtSeconds = clock.seconds;
      drain.outcome = whenBlocked === 'FORCE' ? 'COMPLETED' : 'FAILED';
      if (whenBlocked === 'STOP') this.stoppedAtSeconds ??= clock.seconds;
      else if (whenBlocked === 'QUARANTINE') this.standInFor(node, onSetAside);
      else {
        for (const pod of plan.keepsNodes ? [] : drain.removals.keys()) api.deletePod(pod, 'USER');
        onDrained();
      }
    };
    const started: NodeDrain[] = startDrain(simulation, [node], flags, () => {
      for (const drain of started) {
        if (drain.outcome === 'COMPLETED') onDrained();
        // kubectl gives up at once on a pod under two budgets, where a cloud tries until its time is up.
        else this.after(deadline - clock.seconds, () => giveUp(drain));
      }
    });
    for (const drain of started) if (!this.drains.has(node)) this.drains.set(node, drain);
  }

  private retire({ node, successor }: CloudStep, uncordons: boolean, onDone: () => void): void {
    const { nodes } = this.simulation;
    if (successor === node) this.lifecycle.lose([node]);
    else nodes.remove(node);
    this.after(successor === null ? 0 : this.options.nodeAwaySeconds, () => {
      if (successor === node) {
        this.lifecycle.restore(node);
        if (uncordons) nodes.uncordon(node);
      } else if (successor !== null) this.join(successor);
      onDone();
    });
  }

  /** The node stays, cordoned, and the pool gets another in its place. */
  private standInFor(node: ClusterNode, onDone: () => void): void {
    const standIns = this.joined.has(node) ? [] : [...prepareCopies(this.simulation, [node], 'new').values()];
    this.after(standIns.length > 0 ? this.options.nodeAwaySeconds : 0, () => {
      for (const standIn of standIns) this.join(standIn);
      onDone();
    });
  }

  private restartKubelet(node: ClusterNode, onDone: () => void): void {
    const drain = this.recordUndrained(node, 'COMPLETED');
    for (const pod of node.pods) drain.sortings.set(pod, { action: 'SKIP', reason: 'its node is not drained' });
    this.after(this.options.nodeAwaySeconds, () => {
      drain.endedAtSeconds = this.simulation.clock.seconds;
      onDone();
    });
  }

  private refuse(node: ClusterNode, outcome: DrainOutcome, blocker: Omit<Blocker, 'node' | 'budget' | 'fix'>): void {
    this.stoppedAtSeconds = this.recordUndrained(node, outcome).endedAtSeconds;
    this.refusals.push({ ...blocker, node: node.name, budget: null, fix: null });
  }

  private recordUndrained(node: ClusterNode, outcome: DrainOutcome): NodeDrain {
    const { clock } = this.simulation;
    const drain = new NodeDrain(this.simulation, new Client(clock), this.options.drain, node);
    this.drains.set(node, drain);
    return Object.assign(drain, { outcome, startedAtSeconds: clock.seconds, endedAtSeconds: clock.seconds });
  }

  private join(node: ClusterNode): void {
    this.joined.set(node, this.simulation.clock.seconds);
    this.simulation.nodes.join(node);
  }

  private after(seconds: number, action: () => void): void {
    this.simulation.clock.after(toMilliseconds(seconds), Phase.CLUSTER, action);
  }
}

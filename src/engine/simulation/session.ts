import { Admission } from '../admission/admission.js';
import type { QuestionOptions } from '../contract/question.js';
import { InputError } from '../base/input-error.js';
import type { Host } from '../inputs.js';
import type { Cluster } from '../model/cluster.js';
import type { Fork } from '../model/journal.js';
import type { Pod } from '../model/pod.js';
import { Touched } from '../model/touched.js';
import { Warnings } from '../model/warnings.js';
import { Scheduler, type SchedulerOptions } from '../scheduler/scheduler.js';
import type { Autoscaler } from './scaling/autoscaler.js';
import { PodTiming } from './timing.js';

/** One of `count` shares of a sweep, from 0. */
export interface Part {
  readonly index: number;
  readonly count: number;
}

export interface SessionOptions extends Pick<QuestionOptions, 'timing' | 'sidecars'>, SchedulerOptions {
  /** Answers only this part of a sweep, for `joinParts`. */
  readonly part?: Part;
  /** Finds the cluster's autoscaler. Without it, no node comes by itself. */
  readonly autoscalerIn?: (cluster: Cluster) => Autoscaler | null;
}

/** What the simulations of one question share. It must live inside one fork of the cluster. */
export class Session {
  readonly warnings = new Warnings();
  readonly scheduler: Scheduler;
  readonly admission: Admission;
  readonly timing: PodTiming;
  /** The pods that waited for a node before the session changed anything. */
  readonly initiallyPending: readonly Pod[];

  constructor(
    readonly cluster: Cluster,
    readonly host: Host,
    readonly options: SessionOptions,
    readonly touched = new Touched(),
  ) {
    this.scheduler = new Scheduler(cluster, options);
    this.admission = new Admission(cluster, this.warnings, options.sidecars ?? []);
    this.initiallyPending = cluster.pending.list();
    this.timing = new PodTiming(options.timing);
  }

  /** As the changes so far have left it. */
  get autoscaler(): Autoscaler | null {
    return this.options.autoscalerIn?.(this.cluster) ?? null;
  }

  /**
   * Tries something from the present state, and leaves no trace: no change, no warning, no assumed timing. Committing
   * the fork keeps the changes alone.
   */
  trial<T>(work: (session: Session, fork: Fork) => T): T {
    return this.cluster.fork((fork) => work(new Session(this.cluster, this.host, this.options, this.touched), fork));
  }

  /** Refuses, before any work is done, a question that asks for too many pods. `path` names the request field. */
  checkReplicas(replicas: number, path: string): void {
    const { maxReplicas } = this.host;
    if (replicas <= maxReplicas) return;
    throw InputError.at('TOO_MANY_REPLICAS', path, `Asks for ${replicas} replicas; the limit is ${maxReplicas}`);
  }
}

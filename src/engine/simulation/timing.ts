import type { AssumedTiming, Timing } from '../contract/question.js';
import { getOrCreate } from '../base/collections.js';
import type { Cluster } from '../model/cluster.js';
import type { Pod } from '../model/pod.js';
import type { Warnings } from '../model/warnings.js';
import { isTarget } from '../model/workload-table.js';
import { byWorkload, describeWorkload, type Workload } from '../model/workload.js';

/** For a workload that has no running pod to learn from. */
const DEFAULT_STARTUP_SECONDS = 10;

interface TimedQuestion {
  readonly cluster: Cluster;
  readonly warnings: Warnings;
  readonly options: { readonly timing?: Timing };
}

/** An entry that names no workload is nearly always a typing mistake, and would be passed over in silence. */
export function warnAboutUnusedTiming({ cluster, warnings, options }: TimedQuestion): void {
  for (const { workload: target } of options.timing?.workloads ?? []) {
    if (cluster.workloads.inNamespace(target.namespace).some(({ ref }) => isTarget(target, ref))) continue;
    const subject = describeWorkload({ ...target, group: '' });
    warnings.add('TIMING_UNUSED', subject, 'The question gives times for this workload, which the snapshot lacks.');
  }
}

/** How long pods take to start and to stop, and a record of what was assumed. */
export class PodTiming {
  private readonly assumed = new Map<Workload, AssumedTiming>();

  constructor(private readonly given: Timing = {}) {}

  startupSeconds(pod: Pod): number {
    return this.of(pod).podStartupSeconds;
  }

  shutdownSeconds(pod: Pod, graceSeconds: number): number {
    const seconds = Math.min(graceSeconds, this.setting(pod.workload, 'podShutdownSeconds') ?? Infinity);
    this.of(pod).podShutdownSeconds = seconds;
    return seconds;
  }

  report(): AssumedTiming[] {
    return [...this.assumed.values()].sort((a, b) => byWorkload(a.workload, b.workload));
  }

  private setting({ ref }: Workload, field: 'podStartupSeconds' | 'podShutdownSeconds'): number | undefined {
    const own = this.given.workloads?.find((entry) => entry[field] !== undefined && isTarget(entry.workload, ref));
    return (own ?? this.given)[field];
  }

  private of({ workload, shape }: Pod): AssumedTiming {
    return getOrCreate(this.assumed, workload, (): AssumedTiming => {
      const asked = this.setting(workload, 'podStartupSeconds');
      return {
        workload: workload.ref,
        podStartupSeconds: asked ?? workload.startupSeconds ?? DEFAULT_STARTUP_SECONDS,
        podShutdownSeconds: Math.min(shape.graceSeconds, this.setting(workload, 'podShutdownSeconds') ?? Infinity),
        startupSource: asked !== undefined ? 'REQUEST' : workload.startupSeconds === null ? 'DEFAULT' : 'SNAPSHOT',
      };
    });
  }
}

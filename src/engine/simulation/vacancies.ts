import { getOrCreate } from '../base/collections.js';
import type { Pod } from '../model/pod.js';
import type { Workload } from '../model/workload.js';
import type { Events } from './events.js';

/** The disrupted pods that have no replacement yet. Kubernetes keeps no such link; a plan needs it to say what moved where. */
export class Vacancies {
  private readonly open = new Map<Workload, Pod[]>();

  constructor(private readonly events: Events) {
    events.podDeleting.on((pod, _deleter, disrupted) => {
      if (disrupted) getOrCreate(this.open, pod.workload, (): Pod[] => []).push(pod);
    });
    events.podCreated.on((pod) => this.fill(pod));
  }

  /** Oldest first. */
  of(workload: Workload): readonly Pod[] {
    return this.open.get(workload) ?? [];
  }

  /** A new pod replaces the one of its name in a StatefulSet, the one of its node in a DaemonSet, and else the oldest. */
  private fill(pod: Pod): void {
    const open = this.open.get(pod.workload);
    if (open === undefined) return;
    const { keepsNames } = pod.controller.type;
    const index = open.findIndex((old) => (keepsNames ? old.name === pod.name : old.pinnedTo === pod.pinnedTo));
    const [old] = index < 0 ? [] : open.splice(index, 1);
    if (old) this.events.podReplaced.emit(old, pod);
  }
}

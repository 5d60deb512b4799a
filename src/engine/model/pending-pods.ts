import { getOrCreate } from '../base/collections.js';
import type { Journal } from './journal.js';
import type { Pod } from './pod.js';
import type { Controller } from './workload.js';

/** The pods that wait for a node. The snapshot's are kept apart, since a sweep cannot afford to visit them for each node. */
export class PendingPods implements Iterable<Pod> {
  /** Those that were Pending in the snapshot, whatever a question has done since. */
  readonly uploaded: Pod[] = [];
  private readonly uploadedBy = new Map<Controller, Pod[]>();
  private readonly remaining = new Set<Pod>();
  private readonly added = new Set<Pod>();
  private remainingList: readonly Pod[] | null = null;

  constructor(private readonly journal: Journal) {}

  get size(): number {
    return this.remaining.size + this.added.size;
  }

  /** Those that a question has added. */
  get later(): ReadonlySet<Pod> {
    return this.added;
  }

  [Symbol.iterator](): Iterator<Pod> {
    return this.list().values();
  }

  /** As they are now. */
  list(): readonly Pod[] {
    this.remainingList ??= [...this.remaining];
    return this.added.size === 0 ? this.remainingList : [...this.remainingList, ...this.added];
  }

  has(pod: Pod): boolean {
    return this.added.has(pod) || this.remaining.has(pod);
  }

  of(controller: Controller): Pod[] {
    const uploaded = this.uploadedBy.get(controller)?.filter((pod) => this.remaining.has(pod)) ?? [];
    return [...uploaded, ...[...this.added].filter((pod) => pod.controller === controller)];
  }

  add(pod: Pod): void {
    if (this.journal.recording) {
      this.journal.add(this.added, pod);
      return;
    }
    this.uploaded.push(pod);
    this.remaining.add(pod);
    this.remainingList = null;
    getOrCreate(this.uploadedBy, pod.controller, (): Pod[] => []).push(pod);
  }

  delete(pod: Pod): void {
    this.journal.delete(this.added, pod);
    if (pod.simulated || !this.remaining.has(pod)) return;
    this.journal.delete(this.remaining, pod);
    this.remainingList = null;
    this.journal.onRevert(() => (this.remainingList = null));
  }
}

import { LRUCache } from 'lru-cache';
import { getOrCreate } from '../base/collections.js';
import { hasOwnInputs } from '../model/pod-inputs.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import type { Profile, QueueingHint } from './framework/plugin.js';

const KEPT_LISTS = 1024;

/** What could let each waiting pod in. A hint reads only the pod and its profile, and neither changes. */
export class Hints {
  private readonly known = new WeakMap<Pod | PodShape, readonly QueueingHint[]>();
  /** Equal lists are one list, so that their pods are woken together. */
  private readonly lists = new LRUCache<string, readonly QueueingHint[]>({ max: KEPT_LISTS });

  of(pod: Pod, profile: Profile): readonly QueueingHint[] {
    return getOrCreate(this.known, hasOwnInputs(pod) ? pod : pod.shape, () => {
      const hints = profile.filters.flatMap((filter) => filter.hintFor(pod, profile) ?? []);
      return getOrCreate(this.lists, JSON.stringify(hints), () => hints);
    });
  }
}

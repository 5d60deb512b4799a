import { getOrCreate } from '../base/collections.js';
import type { Pod } from './pod.js';

const NO_USERS: ReadonlySet<Pod> = new Set();

/** The pods on nodes that use each claim. */
export class ClaimUsers {
  private readonly byNamespace = new Map<string, Map<string, Set<Pod>>>();

  of(namespace: string, claim: string): ReadonlySet<Pod> {
    return this.byNamespace.get(namespace)?.get(claim) ?? NO_USERS;
  }

  add(pod: Pod): void {
    for (const claim of pod.claims) {
      const claims = getOrCreate(this.byNamespace, pod.namespace, () => new Map<string, Set<Pod>>());
      getOrCreate(claims, claim, () => new Set<Pod>()).add(pod);
    }
  }

  delete(pod: Pod): void {
    for (const claim of pod.claims) {
      const claims = this.byNamespace.get(pod.namespace);
      const users = claims?.get(claim);
      if (users?.delete(pod) && users.size === 0) claims?.delete(claim);
      if (claims?.size === 0) this.byNamespace.delete(pod.namespace);
    }
  }
}

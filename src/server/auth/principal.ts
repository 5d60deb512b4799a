import type { ApiError } from '../platform/errors/api-error.js';
import { type Grant, type Role, ROLES } from '../platform/schema/grant.js';
import { forbidden } from './refusals.js';

/**
 * Who is calling, and what they may do. A token has one grant, and a user one for each group.
 * Grants never mix: READ everywhere and ADMIN on `staging` is not ADMIN everywhere.
 */
export class Principal {
  /** The clusters that it is held to; null for all. */
  readonly clusters: readonly string[] | null;
  /** What it may do on every one of those. */
  readonly role: Role;

  constructor(
    /** Tells callers apart, which names do not. It is the same on every request and replica, and is no secret. */
    readonly id: string,
    readonly name: string,
    readonly grants: readonly Grant[],
  ) {
    this.clusters = clustersOf(grants);
    // Higher roles reach a subset of the clusters, so as many means the same ones.
    const reachesAll = (role: Role): boolean => clustersOf(atLeast(role, grants))?.length === this.clusters?.length;
    this.role = ROLES.findLast(reachesAll) ?? 'READ';
  }

  /** A Prisma filter for a column of cluster names. */
  get clusterFilter(): { in: string[] } | undefined {
    return this.clusters ? { in: [...this.clusters] } : undefined;
  }

  /** The same caller, held to the clusters on which it has the role. Throws if there is none. */
  actingAs(role: Role): Principal {
    const grants = atLeast(role, this.grants);
    if (grants.length === 0) throw lacks(role, this.role);
    return new Principal(this.id, this.name, grants);
  }

  /** The same caller, in the highest role that it has on the cluster. Throws if it has none. */
  actingOn(cluster: string): Principal {
    const role = ROLES.findLast((role) => covers(clustersOf(atLeast(role, this.grants)), cluster));
    if (role === undefined) throw heldElsewhere();
    return this.actingAs(role);
  }

  sees(cluster: string): boolean {
    return covers(this.clusters, cluster);
  }

  requireRole(role: Role): void {
    if (!includes(this.role, role)) throw lacks(role, this.role);
  }

  requireCluster(cluster: string): void {
    if (!this.sees(cluster)) throw heldElsewhere();
  }

  requireAllClusters(): void {
    if (this.clusters) throw forbidden('This needs a caller that is not held to named clusters.');
  }
}

function includes(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

function atLeast(role: Role, grants: readonly Grant[]): Grant[] {
  return grants.filter((grant) => includes(grant.role, role));
}

function clustersOf(grants: readonly Grant[]): string[] | null {
  if (grants.some(({ clusters }) => clusters === null)) return null;
  return [...new Set(grants.flatMap(({ clusters }) => clusters ?? []))];
}

function covers(clusters: readonly string[] | null, cluster: string): boolean {
  return clusters?.includes(cluster) ?? true;
}

function lacks(needed: Role, held: Role): ApiError {
  return forbidden(`This needs the ${needed} role, and the caller has ${held}.`);
}

function heldElsewhere(): ApiError {
  return forbidden('For this, the caller is held to other clusters.');
}

import { ApiError } from '../platform/errors/api-error.js';

/** Each role may do all that the ones before it may. */
export const ROLES = ['READ', 'UPLOAD', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

/** Who is calling, and what they may do. */
export class Principal {
  constructor(
    readonly name: string,
    readonly role: Role,
    /** The clusters that it is held to; null for all. */
    readonly clusters: readonly string[] | null,
  ) {}

  /** A Prisma filter for a column of cluster names. */
  get clusterFilter(): { in: string[] } | undefined {
    return this.clusters ? { in: [...this.clusters] } : undefined;
  }

  sees(cluster: string): boolean {
    return this.clusters?.includes(cluster) ?? true;
  }

  requireRole(role: Role): void {
    if (ROLES.indexOf(this.role) >= ROLES.indexOf(role)) return;
    throw forbidden(`This needs the ${role} role, and the token has ${this.role}.`);
  }

  requireCluster(cluster: string): void {
    if (!this.sees(cluster)) throw forbidden('The token is held to other clusters.');
  }

  requireAllClusters(): void {
    if (this.clusters) throw forbidden('This needs a token that is not held to named clusters.');
  }
}

function forbidden(message: string): ApiError {
  return ApiError.of(403, 'FORBIDDEN', message);
}

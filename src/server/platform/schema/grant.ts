/** Each role may do all that the ones before it may. */
export const ROLES = ['READ', 'UPLOAD', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

/** A role, and where it holds. */
export interface Grant {
  readonly role: Role;
  /** Null for all clusters. */
  readonly clusters: readonly string[] | null;
}

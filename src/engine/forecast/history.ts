/** The stored past of one cluster, a figure for each day. Lists of days are oldest first. */
export interface History {
  readonly nodes: readonly (readonly [day: number, most: number])[];
  readonly requests: readonly RequestHistory[];
  readonly watches: readonly WatchHistory[];
}

export interface RequestHistory {
  readonly scope: 'CLUSTER' | 'POOL';
  readonly name: string | null;
  readonly resource: string;
  /** With the group's nodes at the time of the peak. */
  readonly days: readonly (readonly [day: number, mostRequested: number, nodes: number])[];
}

export interface WatchHistory {
  readonly name: string;
  readonly workload: string;
  /** Of the newest result. */
  readonly currentReplicas: number;
  readonly additionalReplicas: number;
  readonly nodes: number;
  /** With the cluster's nodes at that time. */
  readonly days: readonly (readonly [day: number, leastHeadroom: number, nodes: number])[];
}

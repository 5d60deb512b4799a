import type { Host } from '../engine/inputs.js';
import { type IngestLimits, readManifest, validateObject } from '../ingest/index.js';

export interface HostOptions {
  /** The snapshot's salt, so that a manifest's secret fields compare with the live ones. */
  readonly salt: string;
  readonly limits?: Partial<IngestLimits>;
  readonly maxReplicas?: number;
  readonly checkpoint?: () => void;
  readonly progress?: Host['progress'];
  /** In milliseconds since the epoch. */
  readonly deadline?: number;
  /** Memory that another thread sets to 1, to stop a search. */
  readonly stop?: Int32Array;
}

const DEFAULT_MAX_REPLICAS = 200_000;

/** What the engine cannot do for itself, alike in a worker, in the command line and in a test. */
export function createHost({
  salt,
  limits,
  maxReplicas = DEFAULT_MAX_REPLICAS,
  checkpoint,
  progress,
  deadline = Infinity,
  stop,
}: HostOptions): Host {
  return {
    readManifest: (text, path, workloadKinds) => readManifest(text, { salt, limits, path, workloadKinds }),
    validateObject,
    checkpoint: checkpoint ?? ((): void => undefined),
    progress: progress ?? ((): void => undefined),
    now: Date.now,
    deadline,
    isStopped: () => stop !== undefined && Atomics.load(stop, 0) !== 0,
    maxReplicas,
  };
}

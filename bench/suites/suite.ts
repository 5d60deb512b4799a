import type { RaceWorkload } from '../cluster.js';
import type { Dump } from '../dump.js';

export interface Bench {
  readonly nodes: number;
  /** Writes a dump, once. */
  dump(format: 'json' | 'yaml', nodes: number, ownShapes?: boolean, onKarpenter?: boolean): Promise<Dump>;
  /** The real scheduler's times; null where it is not installed. */
  readonly scheduler: Record<RaceWorkload, number> | null;
}

export type Suite = (bench: Bench) => Promise<void>;

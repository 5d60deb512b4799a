import type { RaceWorkload } from '../cluster.js';
import type { Dump } from '../dump.js';

export interface Bench {
  readonly nodes: number;
  /** For the embedded database. */
  readonly dataFolder: string;
  /** Writes a dump, once. */
  dump(format: 'json' | 'yaml', nodes: number, ownShapes?: boolean): Promise<Dump>;
  /** The real scheduler's times; null where it is not installed. */
  readonly scheduler: Record<RaceWorkload, number> | null;
}

export type Suite = (bench: Bench) => Promise<void>;

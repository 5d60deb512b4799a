import type { Bench } from '../bench.js';

export type Suite = (bench: Bench) => Promise<void>;

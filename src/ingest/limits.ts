import { InputError } from '../engine/base/input-error.js';

export interface IngestLimits {
  /** A dump, after unpacking. */
  readonly maxDumpBytes: number;
  /** One object of a dump, or a whole manifest. */
  readonly maxObjectBytes: number;
  readonly maxNodes: number;
  readonly maxPods: number;
  readonly maxDepth: number;
  /** How many values YAML aliases may add to one object of a dump, or to a whole manifest. */
  readonly maxAliasNodes: number;
}

export const MIB = 1024 * 1024;

export const DEFAULT_LIMITS: IngestLimits = {
  maxDumpBytes: 4096 * MIB,
  maxObjectBytes: 16 * MIB,
  maxNodes: 20_000,
  maxPods: 600_000,
  maxDepth: 100,
  maxAliasNodes: 100_000,
};

export function sizeInWords(bytes: number): string {
  if (bytes % (1024 * MIB) === 0) return `${bytes / (1024 * MIB)} GiB`;
  return bytes % MIB === 0 ? `${bytes / MIB} MiB` : `${bytes} bytes`;
}

export function objectTooLarge(place: string, { maxObjectBytes }: IngestLimits): InputError {
  return InputError.at('OBJECT_TOO_LARGE', place, `This object is over the limit of ${sizeInWords(maxObjectBytes)}`);
}

export function nestedTooDeep(place: string, { maxDepth }: IngestLimits): InputError {
  return InputError.at('NESTING_TOO_DEEP', place, `Values are nested more than ${maxDepth} levels deep`);
}

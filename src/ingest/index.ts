export { decodeChunk } from './chunks/decode-chunk.js';
export { STORAGE_FORMAT } from './chunks/format.js';
export { exportSnapshot, type ExportHeader } from './export.js';
export { ALL_KINDS, kindNamed, parseKinds, stableApiVersion } from './kind-names.js';
export { DEFAULT_LIMITS, type IngestLimits } from './limits.js';
export { readDump, readDumpFiles, type DumpFile, type DumpOptions, type DumpSummary } from './read-dump.js';
export { readManifest, validateObject, type ManifestOptions } from './read-manifest.js';
export { stripManifest, stripPatchValue } from './strip.js';
export { decodeText } from './text/decode.js';

import type { BundleFile } from './bundles/layouts.js';

/** One of the files that make up a dump. */
export interface DumpFile {
  /** Goes before the place in an error. */
  readonly name: string;
  readonly content: AsyncIterable<Uint8Array>;
  /** Whether to pass it over if it holds no Kubernetes objects, as a file that was found in a folder may not. */
  readonly mayBeUnrelated?: boolean;
  readonly inBundle?: BundleFile;
}

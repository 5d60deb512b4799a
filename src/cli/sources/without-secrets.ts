import { randomUUID } from 'node:crypto';
import { compareText } from '../../engine/base/collections.js';
import type { Change } from '../../engine/contract/changes.js';
import type { Warning } from '../../engine/contract/common.js';
import type { Patch } from '../../engine/contract/fit.js';
import { workloadKinds as describedKinds } from '../../engine/contract/workload-kinds.js';
import { maskPatchValue, readManifest, stripManifest, type ManifestOptions } from '../../ingest/index.js';
import type { Fields } from '../../ingest/values.js';
import { patchWithoutSecrets } from '../../server/clusters/scheduler-secrets.js';
import { clusterPath, type Server, ServerError } from './server.js';

/** How a snapshot's objects were reduced. A manifest compares with them only if it is reduced alike. */
type ManifestKey = Pick<ManifestOptions, 'salt' | 'workloadKinds'> & { readonly snapshot?: string };

interface Request {
  readonly snapshot?: string;
  readonly manifest?: string;
  readonly changes?: readonly Change[];
  readonly patches?: readonly Patch[];
  readonly settings?: Fields;
}

export interface StrippedRequest {
  readonly request: object;
  /** What the server would have warned of, had it seen the manifests whole. */
  readonly warnings: readonly Warning[];
}

const NOT_COMPARED: Warning = {
  code: 'SECRETS_NOT_COMPARED',
  severity: 'WARNING',
  subject: null,
  message:
    'This server is too old to compare a manifest without its secrets. A workload with env, command, args, probes or annotations is taken to roll out, changed or not.',
};

/** The request with digests in place of its manifests' secret fields, tied to the snapshot whose salt they have. */
export async function withoutSecrets(given: Request, server: Server, cluster: string): Promise<StrippedRequest> {
  const { manifest, changes, patches, settings, snapshot: asked = 'latest' } = given;
  const request = { ...given, settings: settings && patchWithoutSecrets(settings) };
  const hasManifest = manifest !== undefined || changes?.some(({ apply }) => apply);
  if (!hasManifest && !patches?.length) return { request, warnings: [] };

  const key = await keyOf(server, cluster, asked);
  const { snapshot = request.snapshot, salt, workloadKinds: stored }: ManifestKey = key ?? { salt: randomUUID() };
  const workloadKinds = describedKinds.safeParse(settings?.workloadKinds).data ?? stored;
  const warnings = key === null && hasManifest ? [NOT_COMPARED] : [];
  const strip = (text: string, path: string): string => {
    // How large a manifest may be is the server's to say.
    const options = { salt, workloadKinds, path, limits: { maxObjectBytes: Infinity } };
    warnings.push(...readManifest(text, options).warnings);
    return stripManifest(text, options);
  };
  const stripped = {
    ...request,
    snapshot,
    manifest: manifest === undefined ? undefined : strip(manifest, 'manifest'),
    patches: patches?.map((step) => ({ ...step, value: maskPatchValue(step.path, step.value, workloadKinds) })),
    changes: changes?.map(({ apply, ...others }, i) =>
      apply ? { apply: { ...apply, manifest: strip(apply.manifest, `changes[${i}].apply.manifest`) } } : others,
    ),
  };
  return { request: stripped, warnings };
}

/** Null from a server that lacks the route, or the snapshot: a watch may come before the first. */
async function keyOf(server: Server, cluster: string, snapshot: string): Promise<ManifestKey | null> {
  try {
    return await server.request('GET', clusterPath(cluster, `snapshots/${encodeURIComponent(snapshot)}/manifest-key`));
  } catch (error) {
    if (error instanceof ServerError && ['NOT_FOUND', 'SNAPSHOT_NOT_FOUND'].includes(error.code ?? '')) return null;
    throw error;
  }
}

/** Both lists as one, in the engine's order. */
export function mergedWarnings(answered: readonly Warning[], own: readonly Warning[]): Warning[] {
  if (own.length === 0) return [...answered];
  const keyed = [...answered, ...own].map((it) => [`${it.code} ${it.subject ?? ''} ${it.message}`, it] as const);
  return [...new Map(keyed)].sort(([a], [b]) => compareText(a, b)).map(([, warning]) => warning);
}

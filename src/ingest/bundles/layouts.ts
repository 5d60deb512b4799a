import type { Kind } from '../../engine/kubernetes/index.js';
import { kindNamed } from '../kind-names.js';
import { DATA_EXTENSION, isDataFile } from './paths.js';

/** What a file's path says of it, in a folder or an archive that a collector wrote. */
export interface BundleFile {
  /** The kind that it lists, if a snapshot keeps that. Such a file is needed, and any other may be damaged. */
  readonly kind: Kind | undefined;
  /** Whether the file holds no objects, but the collector's reasons for not listing them. */
  readonly isErrors: boolean;
  /** Set where the collector gathers the pods of some namespaces only: what to call its output. */
  readonly sampledBy?: string;
}

interface Layout {
  /** Matches a path without its extension. It captures the `resource` and, where the path has one, the API `group`. */
  readonly path: RegExp;
  readonly sampledBy?: string;
}

const MUST_GATHER = 'a must-gather';

const LAYOUTS: readonly Layout[] = [
  // troubleshoot.sh: cluster-resources/nodes.json, cluster-resources/pods/shop.json
  { path: /\/cluster-resources\/custom-resources\/(?<resource>[^/]+)(?:\/[^/]+)?$/ },
  { path: /\/cluster-resources\/(?<resource>[^/]+)(?:\/[^/]+)?$/ },
  // oc adm must-gather and inspect: cluster-scoped-resources/core/nodes/a.yaml, namespaces/shop/apps/deployments.yaml
  { path: /\/(?<resource>namespaces)\/([^/]+)\/\2$/, sampledBy: MUST_GATHER },
  { path: /\/namespaces\/[^/]+\/(?<resource>pods)\/([^/]+)\/\2$/, sampledBy: MUST_GATHER },
  {
    path: /\/(?:cluster-scoped-resources|namespaces\/[^/]+)\/(?<group>[^/]+)\/(?<resource>[^/]+)(?:\/[^/]+)?$/,
    sampledBy: MUST_GATHER,
  },
  // OpenShift Insights: config/node/a.json, config/pod/shop/web.json
  {
    path: /\/config\/(?:storage\/)?(?<resource>node|persistentvolumes|storageclasses|(?:pod|pdbs)(?=\/.+\/))\/(?:[^/]+\/)?[^/]+$/,
    sampledBy: 'an Insights archive',
  },
];

/** troubleshoot.sh writes why it could not list a kind beside the list, as in `pods-errors.json`. */
const ERRORS = /(?<=\/cluster-resources\/[^/]+)-errors$/;

/** Undefined for logs, host files and the like, among which a copy of a manifest would pass for a live object. */
export function bundleFileAt(path: string): BundleFile | undefined {
  if (!isDataFile(path)) return undefined;
  const stem = `/${path}`.replace(DATA_EXTENSION, '');
  for (const { path: pattern, sampledBy } of LAYOUTS) {
    const { resource, group } = pattern.exec(stem.replace(ERRORS, ''))?.groups ?? {};
    if (resource !== undefined) return { kind: kindOf(resource, group), isErrors: ERRORS.test(stem), sampledBy };
  }
  return undefined;
}

/** Collectors write `storage-classes` and `pvcs` where kubectl takes `storageclasses` and `pvc`. */
function kindOf(resource: string, group: string | undefined): Kind | undefined {
  if (group !== undefined) return kindNamed(`${resource}.${group === 'core' ? '' : group}`);
  return kindNamed(resource) ?? kindNamed(resource.replaceAll('-', '')) ?? kindNamed(resource.replace(/s$/, ''));
}

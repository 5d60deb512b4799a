import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import type { Filter, Profile } from './plugin.js';

/** A filter or a scorer. */
export interface Preparable<Prepared> extends Pick<Filter, 'perPod' | 'version'> {
  prepare(pod: Pod, cluster: Cluster, profile: Profile): Prepared;
}

/**
 * The plugins as they were last prepared for one shape and controller. When a node goes, the cycle is out of date, but
 * only the few plugins that look across nodes are prepared again. Tallies belong to one cycle, and are never kept.
 */
export class Preparations {
  private readonly kept = new Map<object, { readonly version: number; readonly prepared: object | null }>();

  of<Prepared extends object | null>(
    plugin: Preparable<Prepared>,
    pod: Pod,
    cluster: Cluster,
    profile: Profile,
  ): Prepared {
    const version = plugin.version(cluster);
    const known = this.kept.get(plugin);
    if (known?.version === version) return known.prepared as Prepared;
    const prepared = plugin.prepare(pod, cluster, profile);
    if (prepared === null || !('tallies' in prepared)) this.kept.set(plugin, { version, prepared });
    return prepared;
  }
}

import type { Cluster } from '../../model/cluster.js';
import { versionOfAll } from './inputs.js';
import type { Preparable } from './preparations.js';

type Plugin = Preparable<object | null>;

/**
 * The versions on which a cycle rests. A plugin that skipped the pod, and still does, may have any. So when a node
 * goes, NodeName is asked again, and the cycle of a pod that names no node keeps its tallies and its ranking.
 */
export class Basis {
  private readonly plugins = new Map<Plugin, { readonly version: number; readonly skipped: boolean }>();
  private readonly layoutVersion: number;
  /** `versionOfAll` when it was last found to hold. */
  private checkedAt: number;

  constructor(private readonly cluster: Cluster) {
    this.layoutVersion = cluster.nodes.layoutVersion;
    this.checkedAt = versionOfAll(cluster);
  }

  add(plugin: Plugin, skipped: boolean): void {
    this.plugins.set(plugin, { version: plugin.version(this.cluster), skipped });
  }

  holds(stillSkips: (plugin: Plugin) => boolean): boolean {
    const { cluster } = this;
    const now = versionOfAll(cluster);
    if (now === this.checkedAt) return true;
    if (cluster.nodes.layoutVersion !== this.layoutVersion) return false;
    for (const [plugin, { version, skipped }] of this.plugins) {
      if (plugin.version(cluster) !== version && !(skipped && stillSkips(plugin))) return false;
    }
    this.checkedAt = now;
    return true;
  }
}

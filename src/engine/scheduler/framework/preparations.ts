import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import type { DomainTally } from './domain-tally.js';
import { versionOfAll } from './inputs.js';
import type { Dependencies, Filter, Profile } from './plugin.js';

/** A filter or a scorer. */
export interface Preparable<Prepared> extends Pick<Filter, 'perPod' | 'version'> {
  prepare(pod: Pod, cluster: Cluster, profile: Profile): Prepared;
}

interface Slot {
  readonly plugin: Preparable<object | null>;
  version: number;
  readonly prepared: object | null;
}

const talliesOf = (prepared: Dependencies | null): Dependencies['tallies'] => prepared?.tallies;

/**
 * A cycle's plugins as they are prepared for its shape and controller, with the versions on which they rest. A plugin
 * that skipped the pod, and still does, may have any. So when a node goes, NodeName is asked again, and the cycle of a
 * pod that names no node keeps its tallies and its ranking.
 */
export class Preparations {
  readonly tallies: DomainTally[] = [];
  /** By the plugin's place in the profile. */
  private readonly slots: (Slot | undefined)[] = [];
  private readonly inherited: Preparations['slots'];
  private readonly layoutVersion: number;
  private readonly termCount: number;
  /** `versionOfAll` and `termVersion` when they were last found to hold. */
  private checkedAt: number;
  private termsCheckedAt: number;

  /** What still holds of `last` is taken over, but for tallies, which belong to one cycle. */
  constructor(
    private readonly cluster: Cluster,
    private readonly profile: Profile,
    { shape }: Pod,
    last?: Preparations,
  ) {
    this.layoutVersion = cluster.nodes.layoutVersion;
    this.termCount = cluster.shapes.countTargeting(shape.labels);
    this.checkedAt = versionOfAll(cluster);
    this.termsCheckedAt = cluster.shapes.termVersion;
    this.inherited = last?.termCount === this.termCount ? last.slots : [];
  }

  at<Prepared extends object | null>(place: number, plugin: Preparable<Prepared>, pod: Pod): Prepared {
    const own = this.slots[place];
    if (own) return own.prepared as Prepared;
    const version = plugin.version(this.cluster);
    const old = this.inherited[place];
    const isKept = old?.version === version && talliesOf(old.prepared) === undefined;
    const prepared = isKept ? (old.prepared as Prepared) : plugin.prepare(pod, this.cluster, this.profile);
    this.slots[place] = { plugin, version, prepared };
    for (const tally of talliesOf(prepared) ?? []) this.tallies.push(tally);
    return prepared;
  }

  holdFor(pod: Pod, standsApart: boolean): boolean {
    const { cluster } = this;
    const { shapes, nodes } = cluster;
    if (shapes.termVersion !== this.termsCheckedAt && shapes.countTargeting(pod.shape.labels) !== this.termCount)
      return false;
    this.termsCheckedAt = shapes.termVersion;
    const now = versionOfAll(cluster);
    if (now === this.checkedAt) return true;
    if (nodes.layoutVersion !== this.layoutVersion) return false;
    for (const slot of this.slots) {
      const version = slot?.plugin.version(cluster) ?? 0;
      if (slot === undefined || version === slot.version) continue;
      // What such a pod shows of a plugin says nothing of the rest of its shape.
      if (slot.prepared !== null || (standsApart && slot.plugin.perPod)) return false;
      if (slot.plugin.prepare(pod, cluster, this.profile) !== null) return false;
      slot.version = version;
    }
    this.checkedAt = now;
    return true;
  }
}

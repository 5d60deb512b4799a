import { join } from 'node:path';
import { getOrCreate } from '../src/engine/base/collections.js';
import { type ClusterKind, CLUSTERS } from './clusters.js';
import { type Dump, type DumpFormat, writeDump } from './dump.js';
import { type SchedulerTimes, timeKubeScheduler } from './kube-scheduler.js';
import { raceReplicas } from './questions.js';
import { Site } from './site.js';

export interface BenchOptions {
  readonly nodes: number;
  /** Where the dumps go. */
  readonly folder: string;
  /** How many replicas kube-scheduler places at most; 0 where it is not timed. */
  readonly schedulerReplicas: number;
}

/** What the suites share. Each dump, server and time is made when it is first wanted, and only once. */
export class Bench {
  readonly nodes: number;
  private readonly dumps = new Map<string, Promise<Dump>>();
  private readonly schedulers = new Map<string, Promise<SchedulerTimes>>();
  private readonly sites = new Map<string, Promise<Site>>();
  private readonly opened: Site[] = [];

  constructor(private readonly options: BenchOptions) {
    this.nodes = options.nodes;
  }

  dump(kind: ClusterKind, nodes: number, format: DumpFormat = kind === 'mixed' ? 'jsonl' : 'json'): Promise<Dump> {
    const path = join(this.options.folder, `${kind}-${nodes}.${format}`);
    return getOrCreate(this.dumps, path, () => writeDump(path, format, CLUSTERS[kind](nodes)));
  }

  /** The real scheduler's times; null where it is not timed. */
  async scheduler(kind: ClusterKind, nodes: number): Promise<SchedulerTimes | null> {
    const sample = Math.min(this.options.schedulerReplicas, raceReplicas(nodes));
    if (sample === 0) return null;
    return getOrCreate(this.schedulers, `${kind} ${nodes}`, () => {
      this.pauseSites();
      return timeKubeScheduler(CLUSTERS[kind](nodes), raceReplicas(nodes), sample);
    });
  }

  /** A server of its own that has this cluster. The others are paused, so that their jobs take no processor from it. */
  async site(kind: ClusterKind, nodes: number): Promise<Site> {
    this.pauseSites();
    const site = await getOrCreate(this.sites, `${kind} ${nodes}`, async () => {
      const opened = await Site.open(await this.dump(kind, nodes), nodes);
      this.opened.push(opened);
      return opened;
    });
    site.service.resume();
    return site;
  }

  pauseSites(): void {
    for (const { service } of this.opened) service.pause();
  }

  async close(): Promise<void> {
    await Promise.all(this.opened.map(({ service }) => service.close()));
  }
}

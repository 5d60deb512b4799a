import { getOrCreate } from '../src/engine/base/collections.js';
import type { RaceWorkload } from './cluster.js';
import type { Dump } from './dump.js';
import { type Question, timeRace, typically } from './questions.js';
import { Service, type Timed, type Uploaded } from './service.js';

export interface Cost {
  readonly ms: number;
  /** The server's peak memory meanwhile. */
  readonly bytes: number;
}

/** A fresh server's upload, and its first answers just after it. */
interface Opening {
  readonly upload: Timed<Uploaded>;
  readonly firstFits: Readonly<Record<RaceWorkload, number>>;
  readonly peakBytes: number;
}

/** A server with one cluster, and what has been measured on it. */
export class Site {
  static readonly CLUSTER = 'bench';
  private readonly costs = new Map<Question, Promise<Cost>>();

  private constructor(
    readonly service: Service,
    readonly dump: Dump,
    readonly nodes: number,
    readonly opening: Opening,
  ) {}

  static async open(dump: Dump, nodes: number): Promise<Site> {
    const service = await Service.open();
    try {
      const upload = await service.upload(Site.CLUSTER, dump);
      const plain = await timeRace(service, Site.CLUSTER, nodes, 'plain');
      const constrained = await timeRace(service, Site.CLUSTER, nodes, 'constrained');
      const { peakBytes } = service;
      return new Site(service, dump, nodes, { upload, firstFits: { plain, constrained }, peakBytes });
    } catch (error) {
      await service.close();
      throw error;
    }
  }

  costOf(question: Question): Promise<Cost> {
    return getOrCreate(this.costs, question, async () => {
      const { service, nodes } = this;
      service.resetPeak();
      const ms = await typically((run) => question.time({ service, cluster: Site.CLUSTER, nodes, run }));
      return { ms, bytes: service.peakBytes };
    });
  }
}

import { json } from 'node:stream/consumers';
import type { ControlPlane } from '../../support/kubernetes/control-plane.js';
import type { Program } from '../../support/kubernetes/programs.js';
import { DEFAULT_WEIGHTS, type Profile } from '../generate/profile.js';
import { LoopbackServer, reply } from './loopback-server.js';

/** The scheduler multiplies an extender's score by 10, so this keeps 100 ranks below one point of any plugin. */
const MAGNIFICATION = 1000;

function magnify(profile: Profile): Profile {
  const { multiPoint, score } = profile.plugins ?? {};
  const overrides = [...(score?.enabled ?? []), ...(multiPoint?.enabled ?? [])];
  const disabled = [...(score?.disabled ?? []), ...(multiPoint?.disabled ?? [])];
  const enabled = Object.entries({ ...DEFAULT_WEIGHTS, VolumeBinding: 1 })
    .filter(([name]) => !disabled.some((plugin) => plugin.name === name))
    .map(([name, weight]) => ({
      name,
      weight: MAGNIFICATION * (overrides.find((plugin) => plugin.name === name)?.weight ?? weight),
    }));
  return { ...profile, plugins: { ...profile.plugins, score: { ...score, enabled } } };
}

/** The real scheduler, but with ties going to the first node by name, as in Stowage, instead of by lot. */
export class OrderedScheduler {
  private constructor(
    private readonly extender: LoopbackServer,
    private readonly program: Program,
  ) {}

  static async start(plane: ControlPlane, profile: Profile = {}): Promise<OrderedScheduler> {
    const extender = await LoopbackServer.start(async (request, response) => {
      const { NodeNames: nodes } = (await json(request)) as { NodeNames: string[] };
      reply(
        response,
        200,
        nodes.toSorted().map((node, rank) => ({ Host: node, Score: nodes.length - rank })),
      );
    });
    // Unless the extender is nodeCacheCapable, the scheduler goes on to score the nodes as if they were empty.
    const extenders = [{ urlPrefix: extender.url, prioritizeVerb: 'rank', weight: 1, nodeCacheCapable: true }];
    const config = { profiles: [magnify(profile)], extenders, percentageOfNodesToScore: 100 };
    return new OrderedScheduler(extender, plane.startScheduler({ config }));
  }

  /** Holds the scheduler while `work` runs, so that the pods which it creates stay Pending. */
  async whileHeld<T>(work: () => Promise<T>): Promise<T> {
    this.program.process.kill('SIGSTOP');
    try {
      return await work();
    } finally {
      this.program.process.kill('SIGCONT');
    }
  }

  async stop(): Promise<void> {
    await this.program.stop();
    this.extender.stop();
  }
}

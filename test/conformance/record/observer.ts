import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PodObject } from '../../../src/engine/kubernetes/index.js';
import type { ControlPlane } from '../../support/kubernetes/control-plane.js';
import type { Program } from '../../support/kubernetes/programs.js';
import { until } from '../../support/kubernetes/wait.js';
import type { Profile } from '../generate/profile.js';
import type { FitOutcome } from '../recording.js';
import { LoopbackServer, reply } from './loopback-server.js';
import { keyOf, isWaitingForClaim } from './pod-states.js';
import { type LogEntry, SchedulerLog } from './scheduler-log.js';

const FEASIBLE = 'passed every filter';
const POD_DELAY_MILLISECONDS = 60;

/** The counts in `0/3 nodes are available: 1 this, 2 that. …`; none where the pod was rejected as a whole. */
function reasonsIn(message: string): Record<string, number> | undefined {
  const body = /^0\/\d+ nodes are available: (\d.*?)\.( |$)/.exec(message)?.[1];
  const entries = body?.split(', ').map((entry) => [entry.replace(/^\d+ /, ''), parseInt(entry)] as const);
  return entries && Object.fromEntries(entries.filter(([reason]) => reason !== FEASIBLE));
}

/** Lets a pod's controller and claims reach the scheduler before the pod does, although each has its own watch. */
async function* delayed(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield await sleep(POD_DELAY_MILLISECONDS, chunk);
}

const endsAttempt = ({ fields }: LogEntry): boolean =>
  fields.err !== undefined && fields.plugin === undefined && !isWaitingForClaim(fields.err);

/**
 * Learns what kube-scheduler would do with a pod, without letting it happen. Two schedulers read the cluster through
 * a proxy that drops their writes. An extender turns down every feasible node for the first, which therefore reports
 * the other nodes' reasons. The second runs undisturbed and logs its scores.
 */
export class Observer {
  private readonly feasible = new Map<string, string[]>();
  private readonly schedulers: Program[] = [];
  private readonly logs: SchedulerLog[] = [];
  private server?: LoopbackServer;

  private constructor(private readonly plane: ControlPlane) {}

  static async start(plane: ControlPlane, profile: Profile = {}): Promise<Observer> {
    const observer = new Observer(plane);
    const { url } = (observer.server = await LoopbackServer.start((...exchange) => observer.serve(...exchange)));
    const extenders = [{ urlPrefix: url, filterVerb: 'filter', nodeCacheCapable: true }];
    observer.addScheduler(url, { profiles: [profile], extenders });
    observer.addScheduler(url, { profiles: [profile], podInitialBackoffSeconds: 3 });
    return observer;
  }

  async outcomeFor(pod: string): Promise<FitOutcome> {
    const [judge, scorer] = this.logs as [SchedulerLog, SchedulerLog];
    const failure = await until(`a verdict on ${pod}`, () => judge.about(pod).find(endsAttempt));
    const message = failure.fields.err ?? '';
    const feasible = this.feasible.get(pod) ?? [];
    const preempted = judge
      .about(pod)
      .slice(0, judge.about(pod).indexOf(failure))
      .map(({ fields }) => fields)
      .filter(({ victim }) => victim);
    const verdict = { feasible, reasons: reasonsIn(message) };
    await until(`the scores of ${pod}`, () => scorer.about(pod).some(endsAttempt));

    // An error ends the attempt before the scheduler has said which nodes fit.
    if (message.startsWith('running "DynamicResources"')) return { message };
    if (feasible.length > 1) return { ...verdict, scores: scoresIn(scorer.about(pod)) };
    if (feasible.length === 1) return verdict;
    const node = preempted[0]?.node;
    const victims = preempted.map(({ victim = '' }) => victim).sort();
    return node ? { ...verdict, preemption: { node, victims } } : { ...verdict, message };
  }

  async stop(): Promise<void> {
    await Promise.all(this.schedulers.map((scheduler) => scheduler.stop()));
    for (const log of this.logs) log.close();
    this.server?.stop();
  }

  private addScheduler(server: string, config: object): void {
    // Preemption in line has deleted all its victims by the time that the attempt is logged.
    const inLine = this.plane.version.startsWith('v1.31.') ? [] : ['--feature-gates=SchedulerAsyncPreemption=false'];
    const flags = ['--vmodule=schedule_one=10,preemption=2', ...inLine];
    const scheduler = this.plane.startScheduler({ config, flags, kubeconfig: this.plane.writeKubeconfig('', server) });
    this.schedulers.push(scheduler);
    this.logs.push(new SchedulerLog(scheduler.logFile));
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? '';
    if (path === '/filter') return reply(response, 200, this.turnDown(await json(request)));
    if (request.method === 'GET') {
      const upstream = await this.plane.api.send('GET', path);
      response.writeHead(upstream.statusCode ?? 502, { 'content-type': 'application/json' }).flushHeaders();
      return path.startsWith('/api/v1/pods?') ? pipeline(upstream, delayed, response) : pipeline(upstream, response);
    }
    const body = (await json(request)) as object;
    if (path.includes('/events'))
      return reply(response, 200, { apiVersion: 'events.k8s.io/v1', kind: 'Event', ...body });
    if (path.includes('/pods/') && request.method !== 'POST')
      return reply(response, 200, { apiVersion: 'v1', kind: 'Pod' });
    // A refused binding of a pod or a volume makes the scheduler take back what it had assumed.
    reply(response, 403, { apiVersion: 'v1', kind: 'Status', status: 'Failure', code: 403, message: 'only observing' });
  }

  private turnDown(args: unknown): object {
    const { Pod: pod, NodeNames: nodes } = args as { Pod: PodObject; NodeNames: string[] };
    this.feasible.set(keyOf(pod), nodes.toSorted());
    return { NodeNames: [], FailedAndUnresolvableNodes: Object.fromEntries(nodes.map((node) => [node, FEASIBLE])) };
  }
}

function scoresIn(entries: readonly LogEntry[]): FitOutcome['scores'] {
  const scores: Record<string, Record<string, number>> = {};
  for (const { message, fields } of entries) {
    const { node = '', plugin = '', score } = fields;
    if (message === 'Plugin scored node for pod') (scores[node] ??= {})[plugin] = Number(score);
  }
  return scores;
}

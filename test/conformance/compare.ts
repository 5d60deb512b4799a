import { Readable } from 'node:stream';
import type { DrainAnswer } from '../../src/engine/contract/drain.js';
import { drainRequest } from '../../src/engine/contract/drain.js';
import { explainRequest, fitRequest, type WorkloadFit } from '../../src/engine/contract/fit.js';
import { ask, ClusterBuilder } from '../../src/engine/index.js';
import type { KubeObject } from '../../src/engine/kubernetes/index.js';
import { ALL_KINDS, readDump } from '../../src/ingest/index.js';
import { createHost } from '../../src/runtime/host.js';
import { type Check, check, drainChecks, rolloutChecks } from './checks.js';
import type { DrainOutcome, DrainRecording, FitCase, FitOutcome, Recording, RolloutRecording } from './recording.js';
import { shippedTables } from '../../src/runtime/type-tables.js';

export interface Comparison {
  /** The case's name within its recording. */
  readonly name: string;
  readonly checks: readonly Check[];
}

interface Stowage {
  fit(request: object): WorkloadFit;
  explain(request: object): WorkloadFit;
  drain(request: object): DrainAnswer;
}

/** Takes the snapshot the way that an upload does, short of the database. */
async function load({ snapshot, kubernetes, scheduler, featureGates, takenAt }: Recording): Promise<Stowage> {
  const objects: KubeObject[] = [];
  const { salt, kinds } = await readDump(Readable.from([Buffer.from(JSON.stringify(snapshot))]), {
    kinds: takenAt ? ALL_KINDS : undefined,
    onObject: (object) => objects.push(object),
  });
  const facts = { id: 'recorded', cluster: 'lab', kubernetesVersion: kubernetes, kinds };
  const builder = new ClusterBuilder(
    { ...facts, takenAt: takenAt ?? lastCreationIn(objects) },
    { scheduler, featureGates },
    shippedTables,
  );
  for (const object of objects) builder.add(object);
  const cluster = builder.build();
  const host = createHost({ salt });
  return {
    fit: (request) => ask(cluster, 'fit', fitRequest.parse(request), host).workloads[0] as WorkloadFit,
    explain: (request) => ask(cluster, 'explain', explainRequest.parse(request), host).workloads[0] as WorkloadFit,
    drain: (request) => ask(cluster, 'drain', drainRequest.parse(request), host),
  };
}

const lastCreationIn = (objects: readonly KubeObject[]): string =>
  objects.reduce(
    (last, { metadata: { creationTimestamp = '' } }) => (creationTimestamp > last ? creationTimestamp : last),
    '',
  );

/** Leaves out a generated name and the order in a list of faults, which Kubernetes does not repeat, and Go's print of a Job's template. */
function comparable(refusal?: string | null): string | undefined {
  return refusal
    ?.replace(/^(pods|Pod|replicasets\.apps) "[^"]*"/, '$1')
    .replace(/(?<=spec\.template: Invalid value: ).*(?=: field is immutable)/, '')
    .replace(/(?<=: \[).*(?=]$)/, (faults) =>
      faults
        .split(/, (?!but )/)
        .sort()
        .join(', '),
    );
}

const ALLOCATOR_ERROR = 'running "DynamicResources" filter plugin: ';

/** An allocator's error names a claim with a random suffix, and a device of whichever node was quickest. */
function withoutChance(message?: string | null): string | null | undefined {
  if (!message?.startsWith(ALLOCATOR_ERROR)) return message;
  return message.replace(/(-own-\d)-\w{5}\b/, '$1').replace(/(?<=(pool|device) )\S+\/\S+/, '');
}

/** Where nodes raise different errors, Kubernetes reports the quickest, and Stowage the first by name. */
function raisedOnSomeNode({ message, nodes }: WorkloadFit, wanted: unknown): boolean {
  const errors = nodes.flatMap(({ reasons }) => reasons.map((reason) => ALLOCATOR_ERROR + reason.message));
  return message?.startsWith(ALLOCATOR_ERROR) === true && errors.some((error) => withoutChance(error) === wanted);
}

function withoutZeros(scores: FitOutcome['scores']): FitOutcome['scores'] {
  const nonZero = (byPlugin: object): object =>
    Object.fromEntries(Object.entries(byPlugin).filter(([, score]) => score !== 0));
  return (
    scores && Object.fromEntries(Object.entries(scores).map(([node, byPlugin]) => [node, { ...nonZero(byPlugin) }]))
  );
}

function bestNode(scores: NonNullable<FitOutcome['scores']>): string | undefined {
  const total = (node: string): number => Object.values(scores[node] ?? {}).reduce((sum, score) => sum + score, 0);
  return Object.keys(scores)
    .sort()
    .sort((a, b) => total(b) - total(a))[0];
}

function compareFit(stowage: Stowage, { name, manifest, expected }: FitCase): Check[] {
  const answer = manifest
    ? stowage.fit({ manifest: JSON.stringify(manifest), preemption: expected.placed === undefined })
    : stowage.explain({ pod: name });
  const feasible = answer.nodes.filter((node) => node.feasible);
  const reasons: Record<string, number> = {};
  for (const { message } of answer.nodes.flatMap((node) => node.reasons))
    reasons[message] = (reasons[message] ?? 0) + 1;
  const scores = feasible.map(
    (node) => [node.name, Object.fromEntries(node.scores.map(({ plugin, score }) => [plugin, score]))] as const,
  );
  const [preemption] = answer.preemptions;
  const refusal = answer.placed === 0 ? comparable(answer.message) : undefined;
  return [
    ...check(
      'feasible nodes',
      expected.feasible,
      feasible.map((node) => node.name),
    ),
    ...check('reasons', expected.reasons, reasons),
    ...check('scores', withoutZeros(expected.scores), withoutZeros(Object.fromEntries(scores))),
    ...check('chosen node', expected.scores && bestNode(expected.scores), answer.placements[0]?.node),
    ...check(
      'message',
      withoutChance(expected.message),
      withoutChance(answer.message),
      (actual, wanted) => actual === wanted || raisedOnSomeNode(answer, wanted),
    ),
    ...check(
      'preemption',
      expected.preemption,
      preemption && { node: preemption.node, victims: preemption.victims.toSorted() },
    ),
    ...check('refusal', comparable(expected.refused), refusal),
    ...check('accepted', expected.accepted, answer.message?.startsWith(answer.kind) ? undefined : true),
    ...check('placed', expected.placed, answer.placed),
    ...check(
      'placements',
      expected.placements,
      Object.fromEntries(answer.placements.map(({ node, replicas }) => [node, replicas])),
    ),
  ];
}

function outcomeOf({ outcome, durationSeconds, pods, workloads, timeline }: DrainAnswer): DrainOutcome {
  const timesOf = (name: string, ...types: string[]): number[] =>
    timeline
      .filter(({ type, workload }) => types.includes(type) && workload?.name === name)
      .map((event) => event.atSeconds);
  const histories = workloads.map(({ name, minReady, finalReady, finalPending }) => {
    const removedAt = timesOf(name, 'POD_EVICTED', 'POD_DELETED', 'POD_PREEMPTED');
    return [
      name,
      { removedAt, replacementsReadyAt: timesOf(name, 'POD_READY'), minReady, finalReady, finalPending },
    ] as const;
  });
  const stayed = pods.filter((pod) => pod.removedAtSeconds === null).length;
  return { outcome, durationSeconds, stayed, workloads: Object.fromEntries(histories) };
}

function compareDrain(stowage: Stowage, { request, expected, mightEnd }: DrainRecording): Check[] {
  const checks = drainChecks(expected, outcomeOf(stowage.drain(request)));
  if (expected.outcome !== 'TIMED_OUT' || mightEnd) return checks;
  const { outcome, durationSeconds } = stowage.drain({ ...request, timeoutSeconds: undefined });
  return [...checks, ...check<unknown>('outcome with no timeout', ['BLOCKED', null], [outcome, durationSeconds])];
}

function compareRollout(stowage: Stowage, { manifest, timing, expected }: RolloutRecording): Check[] {
  const { placed, rollout } = stowage.fit({ manifest: JSON.stringify(manifest), timing });
  if (!rollout) throw new Error('The answer has no rollout');
  return rolloutChecks(expected, { ...rollout, durationSeconds: rollout.durationSeconds ?? undefined, placed });
}

function attempt(name: string, compareOne: () => Check[]): Comparison {
  try {
    return { name, checks: compareOne() };
  } catch (error) {
    return { name, checks: check('answer', 'no error', error instanceof Error ? error.stack : String(error)) };
  }
}

/** Asks Stowage what Kubernetes was asked. */
export async function compare(recording: Recording): Promise<Comparison[]> {
  const stowage = await load(recording);
  if ('cases' in recording) return recording.cases.map((one) => attempt(one.name, () => compareFit(stowage, one)));
  if ('request' in recording) return [attempt('drain', () => compareDrain(stowage, recording))];
  return [attempt('rollout', () => compareRollout(stowage, recording))];
}

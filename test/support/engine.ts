import type { z } from 'zod';
import { type AnswerOf, type QuestionName, QUESTIONS, type RequestOf } from '../../src/engine/contract/catalog.js';
import { clusterSettings } from '../../src/engine/contract/settings.js';
import { ask, type Cluster, ClusterBuilder } from '../../src/engine/index.js';
import type { Host } from '../../src/engine/inputs.js';
import type { Kind } from '../../src/engine/kubernetes/index.js';
import type { SchedulerOptions } from '../../src/engine/scheduler/scheduler.js';
import { ALL_KINDS, readDump } from '../../src/ingest/index.js';
import { createHost } from '../../src/runtime/host.js';
import { loadSolver } from '../../src/runtime/solver.js';
import type { Raw } from './objects.js';
import { shippedTables } from '../../src/runtime/type-tables.js';

export const TAKEN_AT = '2026-01-01T00:00:00Z';

export interface LabOptions {
  version?: string;
  /** The `kubernetesVersion` that its questions will name. */
  askedVersion?: string;
  settings?: object;
  /** Loads the solver, for consolidations and for mixes of types. */
  solver?: boolean;
  /** The kinds that were listed: all by default, or with `seen` only those that occur. */
  kinds?: readonly Kind[] | 'seen';
}

type Input<Name extends QuestionName> = z.input<(typeof QUESTIONS)[Name]['request']>;

export const manifestOf = (...objects: Raw[]) => objects.map((object) => JSON.stringify(object)).join('\n---\n');

/** The codes of an answer's warnings, but for the one that every cluster with a single namespace gets. */
export const warningCodes = ({ warnings }: { warnings: { code: string }[] }) =>
  warnings.map(({ code }) => code).filter((code) => code !== 'PARTIAL_SNAPSHOT');

/** A cluster in memory, read the way that an upload is. */
export class Lab {
  private constructor(
    readonly cluster: Cluster,
    readonly host: Host,
  ) {}

  static async of(objects: readonly (Raw | readonly Raw[])[], options: LabOptions = {}): Promise<Lab> {
    const { version = 'v1.34.3', settings = {}, kinds: listed = ALL_KINDS } = options;
    const dump = Buffer.from(JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects.flat() }));
    const read: Parameters<ClusterBuilder['add']>[0][] = [];
    const source = new Blob([dump]).stream();
    const { salt, kinds } = await readDump(source, {
      kinds: listed === 'seen' ? undefined : listed,
      onObject: (it) => read.push(it),
    });
    const facts = { id: 'snapshot', cluster: 'lab', takenAt: TAKEN_AT, kubernetesVersion: version, kinds };
    const builder = new ClusterBuilder(
      { ...facts, askedVersion: options.askedVersion },
      clusterSettings.parse(settings),
      shippedTables,
    );
    for (const object of read) builder.add(object);
    return new Lab(builder.build(), {
      ...createHost({ salt }),
      solver: options.solver ? await loadSolver() : undefined,
    });
  }

  /** With `plain`, the scheduler takes no shortcuts. */
  ask<Name extends QuestionName>(name: Name, request: Input<Name>, options: SchedulerOptions = {}): AnswerOf<Name> {
    return ask(this.cluster, name, QUESTIONS[name].request.parse(request) as RequestOf<Name>, this.host, options);
  }

  /** The answer, and its first workload's fields beside it. */
  fit(objects: Raw | Raw[], request: Omit<Input<'fit'>, 'manifest'> = {}) {
    const answer = this.ask('fit', { ...request, manifest: manifestOf(...[objects].flat()) });
    return { ...answer, ...(answer.workloads[0] as AnswerOf<'fit'>['workloads'][number]) };
  }

  /** Pods take 7 s to start and 2 s to stop, unless the request says otherwise. */
  drain(nodes: string | string[], request: Input<'drain'> = {}) {
    return this.ask('drain', {
      nodes: [nodes].flat(),
      timing: { podStartupSeconds: 7, podShutdownSeconds: 2 },
      ...request,
    });
  }
}

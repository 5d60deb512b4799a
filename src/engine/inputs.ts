import type { Warning } from './contract/common.js';
import type { InstanceType, ProviderName } from './contract/providers.js';
import type { WorkloadKindSettings } from './contract/workload-kinds.js';
import type { Kind, KubeObject, ObjectMeta } from './kubernetes/index.js';

/** What is known of a snapshot beside its objects. */
export interface SnapshotFacts {
  readonly id: string;
  readonly cluster: string;
  readonly takenAt: string;
  /** Such as `v1.34.3`; null where neither the upload nor a kubelet gave one. */
  readonly kubernetesVersion: string | null;
  /** The version to answer under, where a question names one. A cluster is built for one, so that no cache is shared. */
  readonly askedVersion?: string;
  /** The kinds that were listed, even if empty. Nothing is known of the others. */
  readonly kinds: readonly Kind[];
}

export interface CountedObject {
  readonly apiVersion: 'v1';
  readonly kind: 'ConfigMap' | 'Secret';
  readonly metadata: { readonly name?: string; readonly namespace?: string };
}

/** A custom resource that an adapter knows, with only the fields that the adapter lists. */
export interface CustomResource {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: ObjectMeta;
  readonly spec: unknown;
}

export interface Manifest {
  /** Validated objects without their secret fields, in the manifest's order. A namespace may be absent. */
  readonly objects: readonly KubeObject[];
  readonly warnings: readonly Warning[];
  /** Absent where it has none. */
  readonly resources?: readonly CustomResource[];
  /** Whether it holds a custom resource that no adapter knows, and that looks as if it makes pods. */
  readonly hasUnmodelledPods: boolean;
  /** Its ConfigMaps and Secrets, which quotas count, by name alone. Absent where it has none. */
  readonly counted?: readonly CountedObject[];
}

/** A row of a provider's table of instance types. */
export interface PublishedType extends Omit<InstanceType, 'family' | 'origin' | 'hourlyPrice' | 'priceSource'> {
  readonly onDemandPrice: number | null;
  readonly spotPrice: number | null;
  /** The row as text, by column, for the columns that only its provider knows. */
  readonly cells: Readonly<Record<string, string>>;
}

export interface TypeTable {
  readonly types: ReadonlyMap<string, PublishedType>;
  /** Where its prices come from; null where it has none. */
  readonly priceList: Readonly<Record<'source' | 'currency' | 'region' | 'date', string>> | null;
}

/** Gives a provider's table. A cluster needs this before any question does, since its nodes' ENIs limit their pods. */
export type TypeTables = (provider: ProviderName) => TypeTable;

/** Asks for the values of the variables that cost least, and with which each row's sum is at least its `least`. */
export interface IntegerProgram {
  readonly variables: readonly (Readonly<Record<'cost' | 'least' | 'most', number>> & { readonly isWhole: boolean })[];
  readonly rows: readonly {
    readonly terms: readonly (readonly [variable: number, factor: number])[];
    readonly least: number;
  }[];
}

export interface Solution {
  /** The cheapest that were found. */
  readonly values: readonly number[];
  /** No values cost less. */
  readonly bound: number;
}

/** Gives null if it finds no values. */
export type Solver = (program: IntegerProgram) => Solution | null;

/** What the engine needs from its host, since it has no parser, no solver and no clock of its own. */
export interface Host {
  /** Reads manifest text with the snapshot's salt. `path` names the request field, for errors. */
  readManifest(text: string, path: string, workloadKinds?: readonly WorkloadKindSettings[]): Manifest;
  /** Checks an object again after it has been patched. */
  validateObject(object: unknown, path: string): KubeObject;
  /** Called now and then during long work; throws to abandon the question. */
  checkpoint(): void;
  /** Says that `done` of `total` steps of the question are behind it. A question may start counting again. */
  progress(done: number, total: number): void;
  /** The time, in milliseconds. It may end a search, and has no other part in any answer. */
  now(): number;
  /** When the question will be abandoned; Infinity if never. */
  readonly deadline: number;
  /** Whether the caller wants a search to end now, with the best that it has. */
  isStopped(): boolean;
  /** Only for the questions whose contract has `usesSolver`. */
  readonly solver?: Solver;
  /** The most replicas that one question may create. */
  readonly maxReplicas: number;
}

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { KubeObject } from '../../src/engine/kubernetes/index.js';
import type { PodTiming } from '../support/kubernetes/kubelets.js';

/** What Kubernetes said of one manifest. Only what is present is compared. */
export interface FitOutcome {
  readonly feasible?: readonly string[];
  /** How many nodes gave each reason. */
  readonly reasons?: Readonly<Record<string, number>>;
  /** Weighted scores, by node and plugin. */
  readonly scores?: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly message?: string;
  readonly preemption?: { readonly node: string; readonly victims: readonly string[] };
  /** The API server's refusal of the workload, or of its first pod. */
  readonly refused?: string;
  /** Set for an update that the API server takes. */
  readonly accepted?: true;
  /** How many replicas were bound, with preemption off. */
  readonly placed?: number;
  readonly placements?: Readonly<Record<string, number>>;
}

export interface FitCase {
  readonly name: string;
  /** Absent where the case is to explain the Pending pod that `name` gives. */
  readonly manifest?: object;
  readonly expected: FitOutcome;
}

export interface DrainedWorkload {
  readonly removedAt: readonly number[];
  readonly replacementsReadyAt: readonly number[];
  readonly minReady: number;
  readonly finalReady: number;
  readonly finalPending: number;
}

export interface DrainOutcome {
  readonly outcome: string;
  readonly durationSeconds: number | null;
  /** How many of the pods on the drained nodes were never removed. */
  readonly stayed: number;
  readonly workloads: Readonly<Record<string, DrainedWorkload>>;
}

export interface RolloutOutcome {
  readonly outcome: string;
  readonly durationSeconds?: number;
  readonly placed: number;
  readonly minReady: number;
}

export interface Snapshot {
  readonly apiVersion: 'v1';
  readonly kind: 'List';
  readonly items: readonly KubeObject[];
}

interface Recorded {
  readonly kubernetes: string;
  readonly snapshot: Snapshot;
  /** Absent where kubectl printed the snapshot; present where the recorder listed every kind. */
  readonly takenAt?: string;
  /** The KubeSchedulerConfiguration, unless it was the default one. */
  readonly scheduler?: Record<string, unknown>;
  /** Those that were set on the control plane. */
  readonly featureGates?: Record<string, boolean>;
}

export interface FitRecording extends Recorded {
  readonly cases: readonly FitCase[];
}

export interface DrainRecording extends Recorded {
  readonly request: { readonly nodes: readonly string[]; readonly timeoutSeconds?: number; readonly timing: PodTiming };
  /** What kubectl printed, for the reader. */
  readonly output: readonly string[];
  readonly expected: DrainOutcome;
  /** Set where a timeout cut short a drain that might have ended. */
  readonly mightEnd?: boolean;
}

export interface RolloutRecording extends Recorded {
  readonly manifest: object;
  readonly timing: PodTiming;
  readonly expected: RolloutOutcome;
}

export type Recording = FitRecording | DrainRecording | RolloutRecording;

export function readRecording(file: string): Recording {
  return JSON.parse(gunzipSync(readFileSync(file)).toString()) as Recording;
}

export function writeRecording(file: string, recording: Recording): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, gzipSync(JSON.stringify(recording), { level: 9 }));
}

/** The recordings in a folder and below it, or the one that `place` names. */
export function recordingsIn(place: string): string[] {
  if (!statSync(place).isDirectory()) return place.endsWith('.json.gz') ? [place] : [];
  return readdirSync(place)
    .sort()
    .flatMap((name) => recordingsIn(join(place, name)));
}

import type { Warning } from './contract/common.js';
import type { Kind, KubeObject } from './kubernetes/index.js';

/** What is known of a snapshot beside its objects. */
export interface SnapshotFacts {
  readonly id: string;
  readonly cluster: string;
  readonly takenAt: string;
  /** Such as `v1.34.3`; null where neither the upload nor a kubelet gave one. */
  readonly kubernetesVersion: string | null;
  /** The kinds that were listed, even if empty. Nothing is known of the others. */
  readonly kinds: readonly Kind[];
}

export interface Manifest {
  /** Validated objects without their secret fields, in the manifest's order. A namespace may be absent. */
  readonly objects: readonly KubeObject[];
  readonly warnings: readonly Warning[];
  /** Whether it holds a custom resource with a pod template, whose pods the engine cannot foresee. */
  readonly hasUnmodelledPods: boolean;
}

/** What the engine needs from its host, since it has no parser and no clock of its own. */
export interface Host {
  /** Reads manifest text with the snapshot's salt. `path` names the request field, for errors. */
  readManifest(text: string, path: string): Manifest;
  /** Checks an object again after it has been patched. */
  validateObject(object: unknown, path: string): KubeObject;
  /** Called now and then during long work; throws to abandon the question. */
  checkpoint(): void;
  /** The most replicas that one question may create. */
  readonly maxReplicas: number;
}

import type { Fix } from '../../contract/common.js';
import type { Container, PodSpec, Resources } from '../../kubernetes/index.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import { kindOf } from '../../model/workload-kinds/index.js';
import type { WorkloadObject } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';
import { type Edit, type Editable, patching, type Path } from '../fixes/edits.js';
import type { Ladder } from '../fixes/fix.js';
import type { Survey } from './survey.js';

/** A workload of an answer, in the cluster as the question has left it. */
export interface Subject extends Editable {
  readonly session: Session;
  readonly object: WorkloadObject;
  /** The pod spec as it is written, before admission. */
  readonly spec: PodSpec;
  readonly requested: number;
  /** Null if it fits. */
  readonly failure: Failure | null;
}

export interface Failure {
  /** Its pods that an edit to the spec would replace. */
  readonly pods: readonly Pod[];
  /** Null unless a pod finds no node. */
  readonly survey: Survey | null;
  /** The pod that a quota keeps from being created. */
  readonly refused: PodShape | null;
}

/** A hint before its remedies have been tried. It must hold nothing that changes with the cluster. */
export interface Suspicion {
  readonly code: string;
  /** A function where there is nothing to say without a fix; it gets the step that works. */
  readonly message: string | ((step: number) => string);
  /** The first that works is proposed. */
  readonly remedies: readonly Ladder[];
  /** Set where the remedy may only uncover the next cause, which the fix then mends too. */
  readonly mayHideMore?: boolean;
}

export type HintRule = (subject: Subject) => Suspicion[];

/** A fix from edits whose paths start at the pod spec. */
export function editingSpec(description: string, subject: Subject, edits: readonly Edit[]): Fix {
  const base = kindOf(subject.object).podSpecPath;
  return patching(
    description,
    subject,
    edits.map(([path, value]) => [[...base, ...path], value]),
  );
}

export interface ResourceHolder {
  /** Null for the pod's own resources. */
  readonly container: Container | null;
  readonly resources: Resources;
  readonly path: Path;
}

/** Every place in a pod spec where resources can be asked for. */
export function resourceHolders(spec: PodSpec): ResourceHolder[] {
  const holders = (['initContainers', 'containers'] as const).flatMap((list) =>
    (spec[list] ?? []).map((container, i): ResourceHolder => ({
      container,
      resources: container.resources ?? {},
      path: [list, i, 'resources'],
    })),
  );
  return spec.resources ? [...holders, { container: null, resources: spec.resources, path: ['resources'] }] : holders;
}

export interface WrittenQuantity {
  readonly text: string;
  readonly path: Path;
}

/** The requests and limits of one resource, as they are written. */
export function quantitiesOf(spec: PodSpec, resource: string): WrittenQuantity[] {
  return resourceHolders(spec).flatMap(({ resources, path }) =>
    (['requests', 'limits'] as const).flatMap((side) => {
      const text = resources[side]?.[resource];
      return text === undefined ? [] : { text, path: [...path, side, resource] };
    }),
  );
}

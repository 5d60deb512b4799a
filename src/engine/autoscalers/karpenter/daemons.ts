import type { Taint, Toleration } from '../../kubernetes/index.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Controller } from '../../model/workload.js';
import { daemonTemplates } from '../../simulation/controllers/daemon-pods.js';
import { shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import { barringTaint, nodeTermsOf } from './needs.js';
import type { Requirements } from './requirements.js';

/** The pod that a DaemonSet would put on a node. */
export interface Daemon {
  readonly shape: PodShape;
  /** A node must meet one of them. */
  readonly terms: readonly Requirements[];
  readonly tolerations: readonly Toleration[] | undefined;
}

function daemonOf(session: Session, controller: Controller): Daemon[] {
  const { template, sample, name } = controller;
  const source = template ? daemonTemplates(session.cluster, template).eligibility : sample;
  const shape = source && shapeFor(session, { controller, name, source });
  if (shape === null || typeof shape === 'string') return [];
  return [{ shape, terms: nodeTermsOf(shape.spec), tolerations: shape.spec.tolerations }];
}

export function daemonsIn(session: Session): Daemon[] {
  return session.cluster.workloads.daemonSets.flatMap((controller) => daemonOf(session, controller));
}

export function toleratesAll({ tolerations }: Daemon, taints: readonly Taint[]): boolean {
  const hard = taints.filter(({ effect }) => effect !== 'PreferNoSchedule');
  return barringTaint(tolerations, hard) === undefined;
}

import { refusalMessage } from '../admission/step.js';
import type { ClaimTemplate, PodTemplate } from '../kubernetes/index.js';
import type { PodShape } from '../model/pod-shape.js';
import { Pod } from '../model/pod.js';
import { claimNamesOf, ephemeralClaimName } from '../model/volumes.js';
import type { Controller } from '../model/workload.js';
import { ensureClaim } from './claims.js';
import type { Session } from './session.js';

/** A controller's order for one pod. */
export interface PodOrder {
  readonly controller: Controller;
  readonly name: string;
  /** What to make it from: a template, which passes admission, or a pod to copy. */
  readonly source: PodTemplate | Pod;
  readonly pinnedTo?: string;
  /** Claims that the controller creates first, beside those in the template's volumes. */
  readonly claims?: readonly ClaimTemplate[];
  readonly outdated?: boolean;
}

/** The next name for a pod whose name Kubernetes would draw at random. */
export function generatedName({ type, name, workload }: Controller): string {
  return type.replacesPods ? `${workload.ref.name}-new-${workload.created + 1}` : name;
}

/** The shape that the order's pod would have, or the API server's refusal. */
export function shapeFor({ admission }: Session, { source, controller, name }: PodOrder): PodShape | string {
  const { workload } = controller;
  const result =
    source instanceof Pod ? admission.admitCopy(source.shape, workload) : admission.admit(source, workload);
  return 'shape' in result ? result.shape : refusalMessage(result, name);
}

/** Makes the pod and its claims, but does not add the pod to the cluster or charge a quota for it. */
export function buildPod(session: Session, order: PodOrder): Pod | string {
  const { controller, name, claims = [] } = order;
  const shape = shapeFor(session, order);
  if (typeof shape === 'string') return shape;

  const ephemeral = (shape.spec.volumes ?? [])
    .filter((volume) => volume.ephemeral)
    .flatMap((volume): ClaimTemplate[] => {
      const template = volume.ephemeral?.volumeClaimTemplate;
      return template
        ? [{ metadata: { ...template.metadata, name: ephemeralClaimName(name, volume) }, spec: template.spec }]
        : [];
    });
  for (const claim of [...claims, ...ephemeral]) {
    const refusal = ensureClaim(session, shape.namespace, claim);
    if (refusal !== null) return refusal;
  }

  const pod = new Pod(session.cluster.nextSerial(), name, shape, controller);
  const isRemade = order.source instanceof Pod && order.source.name === name;
  const own = isRemade ? order.source.claims : claimNamesOf(name, shape.spec);
  // A copy has claims of its own in place of those that are named after its model.
  const isShared = (claim: string): boolean => !(order.source instanceof Pod && claim.includes(order.source.name));
  pod.claims = claims.length > 0 ? [...claims.map(({ metadata }) => metadata.name), ...own.filter(isShared)] : own;
  pod.pinnedTo = order.pinnedTo ?? null;
  pod.outdated = order.outdated ?? false;
  pod.simulated = true;
  return pod;
}

import type { PersistentVolumeClaim, StorageClass } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { byName, compareText, firstBy } from '../base/collections.js';
import { labelOf } from '../kubernetes/labels.js';
import { classNameOf } from '../model/volumes.js';

const MARKS = ['storageclass.kubernetes.io/is-default-class', 'storageclass.beta.kubernetes.io/is-default-class'];

/** A class from a manifest has no creation time yet, and is the newest. */
const createdAt = ({ metadata }: StorageClass): string => metadata.creationTimestamp ?? '9999';

/**
 * A claim that names no class gets the default one: the newest, then the first by name.
 * Mirrors plugin/pkg/admission/storage/storageclass/setdefault/admission.go.
 */
export function withDefaultClass(cluster: Cluster, claim: PersistentVolumeClaim): PersistentVolumeClaim {
  if (classNameOf(claim) !== undefined) return claim;
  const marked = cluster.objects
    .list('StorageClass')
    .filter(({ metadata }) => MARKS.some((mark) => labelOf(metadata.annotations, mark) === 'true'));
  const chosen = firstBy(marked, (a, b) => compareText(createdAt(b), createdAt(a)) || byName(a.metadata, b.metadata));
  return chosen ? { ...claim, spec: { ...claim.spec, storageClassName: chosen.metadata.name } } : claim;
}

import type { PodTemplate } from '../kubernetes/index.js';
import { labelOf } from '../kubernetes/labels.js';

/** Listed annotations that are commonly patched onto a live template. The others steer webhooks, and are their author's. */
const OFTEN_PATCHED_ON = /^(?:kubectl\.kubernetes\.io|cluster-autoscaler\.kubernetes\.io|karpenter\.sh)\//;
const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

export interface MergedTemplate {
  readonly template: PodTemplate;
  /** How many annotations were kept with no record of who put them there. */
  readonly presumed: number;
}

/**
 * A manifest's template, for comparing with the live one. kubectl and Helm remove only what they applied before, so
 * live annotations {checksum, timestamp} and a manifest with {checksum} make {checksum, timestamp}, and no rollout,
 * unless the record shows that timestamp was applied. Mirrors CreateThreeWayMergePatch in apimachinery's
 * pkg/util/strategicpatch/patch.go.
 */
export function withForeignAnnotations(live: PodTemplate, next: PodTemplate): MergedTemplate {
  const applied = live.appliedAnnotations;
  const listed = Object.entries(live.metadata?.annotations ?? {}).filter(
    ([key]) =>
      labelOf(next.metadata?.annotations, key) === undefined &&
      (applied ? !applied.includes(key) : OFTEN_PATCHED_ON.test(key)),
  );
  const annotations = { ...Object.fromEntries(listed), ...next.metadata?.annotations };
  const unlisted = missingDigests(live, next);
  const keepsUnlisted = unlisted !== null && !unlisted.some((digest) => applied?.includes(digest));
  const presumed = listed.filter(([key]) => key !== RESTARTED_AT).length + (keepsUnlisted ? unlisted.length : 0);
  return {
    template: {
      ...next,
      metadata: { ...next.metadata, annotations },
      ...(keepsUnlisted && live.secretsDigest !== undefined && { secretsDigest: live.secretsDigest }),
    },
    presumed: applied ? 0 : presumed,
  };
}

/** The live template's unlisted annotations that `next` lacks; null where it also adds or changes something, or may. */
function missingDigests(live: PodTemplate, next: PodTemplate): string[] | null {
  const had = live.secretParts;
  const has = next.secretsDigest === undefined ? { annotations: [], volumes: undefined } : next.secretParts;
  if (had === undefined || has === undefined || had.volumes !== has.volumes) return null;
  const wanted = new Set<string>(has.annotations);
  const missing = had.annotations.filter((digest) => !wanted.has(digest));
  return had.annotations.length - missing.length === wanted.size ? missing : null;
}

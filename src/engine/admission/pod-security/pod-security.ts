import type { Labels } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import { type AdmissionStep, forbidden } from '../step.js';
import * as baseline from './baseline.js';
import { type Check, type Examinee, hasOwnUsers } from './check.js';
import * as restricted from './restricted.js';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

const where =
  (holds: (pod: Examinee) => boolean, check: Check): Check =>
  (pod) =>
    holds(pod) ? check(pod) : null;

/** In the order of the message. A restricted check takes the place of the baseline one that it tightens. */
const STANDARDS: Readonly<Record<'baseline' | 'restricted', readonly Check[]>> = {
  baseline: [
    baseline.appArmorProfile,
    baseline.capabilities,
    baseline.hostNamespaces,
    baseline.hostPathVolumes,
    baseline.hostPorts,
    baseline.hostProbes,
    baseline.privileged,
    where((pod) => !hasOwnUsers(pod), baseline.procMount),
    baseline.seLinuxOptions,
    baseline.seccompProfile,
    baseline.sysctls,
    baseline.windowsHostProcess,
  ],
  restricted: [
    baseline.appArmorProfile,
    where(({ minor }) => minor < 22, baseline.capabilities),
    baseline.hostNamespaces,
    baseline.hostPorts,
    baseline.hostProbes,
    baseline.privileged,
    where(({ minor }) => minor < 35, baseline.procMount),
    baseline.seLinuxOptions,
    baseline.sysctls,
    baseline.windowsHostProcess,
    restricted.allowPrivilegeEscalation,
    where(({ minor }) => minor >= 22, restricted.capabilities),
    where(({ minor }) => minor >= 35, baseline.procMount),
    restricted.volumeTypes,
    restricted.runAsNonRoot,
    restricted.runAsUser,
    restricted.seccompProfile,
  ],
};

/** Null for `privileged`, which allows everything. A level that cannot be read is the strictest. */
export function enforcedLevel(namespaceLabels: Labels): keyof typeof STANDARDS | null {
  const level = labelOf(namespaceLabels, ENFORCE) ?? 'privileged';
  if (level === 'privileged') return null;
  return level === 'baseline' ? level : 'restricted';
}

const minorOf = (version: string | undefined): number => Number(/^v1\.(\d+)$/.exec(version ?? '')?.[1] ?? Infinity);

/**
 * Enforces the standard that the namespace's labels name. Mirrors
 * k8s.io/pod-security-admission/admission/admission.go.
 */
export const checkPodSecurity: AdmissionStep = (pod, { cluster, namespace }) => {
  const labels = cluster.objects.namespaceLabels(namespace);
  const level = enforcedLevel(labels);
  if (level === null) return pod;

  const { spec } = pod;
  const pinned = minorOf(labelOf(labels, `${ENFORCE}-version`));
  const containers = [...(spec.initContainers ?? []), ...spec.containers];
  const examinee = { spec, containers, minor: Math.min(pinned, minorOf(cluster.version.name)) };
  const violations = STANDARDS[level].flatMap((check) => check(examinee) ?? []);
  const version = pinned === Infinity ? 'latest' : `v1.${pinned}`;
  return violations.length > 0
    ? forbidden(`violates PodSecurity "${level}:${version}": ${violations.join(', ')}`)
    : pod;
};

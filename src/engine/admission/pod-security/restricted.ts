// The restricted standard. Each check mirrors the check_*.go of its name in k8s.io/pod-security-admission/policy.
import type { Volume } from '../../kubernetes/index.js';
import * as baseline from './baseline.js';
import {
  type Check,
  type Examinee,
  faultIf,
  hasOwnUsers,
  inContainers,
  inPodOrContainers,
  quoted,
  sortedSet,
  using,
} from './check.js';

const ALLOWED_VOLUMES = new Set([
  ...['configMap', 'csi', 'downwardAPI', 'emptyDir', 'ephemeral', 'image'],
  ...['persistentVolumeClaim', 'projected', 'secret'],
]);

const isWindows = ({ spec, minor }: Examinee): boolean => minor >= 25 && spec.os?.name === 'windows';

export const allowPrivilegeEscalation: Check = (pod) => {
  if (pod.minor < 8 || isWindows(pod)) return null;
  const found = inContainers(pod, (own) => faultIf(own.allowPrivilegeEscalation !== false));
  return (
    found && `allowPrivilegeEscalation != false (${found.who} must set securityContext.allowPrivilegeEscalation=false)`
  );
};

export const capabilities: Check = (pod) => {
  if (isWindows(pod)) return null;
  const keeping = inContainers(pod, (own) => faultIf(!own.capabilities?.drop?.includes('ALL')));
  const adding = inContainers(pod, (own) => own.capabilities?.add?.filter((it) => it !== 'NET_BIND_SERVICE') ?? []);
  const details = [
    keeping && `${keeping.who} must set securityContext.capabilities.drop=["ALL"]`,
    adding && `${adding.who} must not include ${quoted(adding.values)} in securityContext.capabilities.add`,
  ].filter((detail) => detail !== null);
  return details.length > 0 ? `unrestricted capabilities (${details.join('; ')})` : null;
};

export const volumeTypes: Check = ({ spec: { volumes = [] } }) => {
  const typeOf = (volume: Volume): string => Object.keys(volume).find((key) => key !== 'name') ?? 'emptyDir';
  const restricted = volumes.filter((volume) => !ALLOWED_VOLUMES.has(typeOf(volume)));
  if (restricted.length === 0) return null;
  const [names, types] = [restricted.map(({ name }) => name), sortedSet(restricted.map(typeOf))];
  return `restricted volume types (${using('volume', names, 'restricted volume type', types)} ${quoted(types)})`;
};

export const runAsNonRoot: Check = (pod) => {
  if (hasOwnUsers(pod)) return null;
  const denying = inPodOrContainers(pod, (own) => faultIf(own.runAsNonRoot === false));
  if (denying) return `runAsNonRoot != true (${denying.who} must not set securityContext.runAsNonRoot=false)`;
  const silent = inContainers(pod, (own) => faultIf(!(own.runAsNonRoot ?? pod.spec.securityContext?.runAsNonRoot)));
  return silent && `runAsNonRoot != true (pod or ${silent.who} must set securityContext.runAsNonRoot=true)`;
};

export const runAsUser: Check = (pod) => {
  if (pod.minor < 23 || hasOwnUsers(pod)) return null;
  const found = inPodOrContainers(pod, (own) => faultIf(own.runAsUser === 0));
  return found && `runAsUser=0 (${found.who} must not set runAsUser=0)`;
};

export const seccompProfile: Check = (pod) => {
  if (pod.minor < 19 || isWindows(pod)) return null;
  const silent = inContainers(pod, (own) => faultIf(!(own.seccompProfile ?? pod.spec.securityContext?.seccompProfile)));
  const rule = 'must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost"';
  return baseline.seccompProfile(pod) ?? (silent && `seccompProfile (pod or ${silent.who} ${rule})`);
};

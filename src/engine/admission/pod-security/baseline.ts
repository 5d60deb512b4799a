// The baseline standard. Each check mirrors the check_*.go of its name in k8s.io/pod-security-admission/policy.
import type { Container } from '../../kubernetes/index.js';
import { isSafeSysctl } from '../../kubernetes/sysctls.js';
import {
  type Check,
  faultIf,
  inContainers,
  inPodOrContainers,
  named,
  nounFor,
  quoted,
  sortedSet,
  using,
} from './check.js';

const DEFAULT_CAPABILITIES = new Set([
  ...['AUDIT_WRITE', 'CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'MKNOD', 'NET_BIND_SERVICE'],
  ...['SETFCAP', 'SETGID', 'SETPCAP', 'SETUID', 'SYS_CHROOT'],
]);

const SELINUX_TYPES: ReadonlyMap<string, number> = new Map([
  ['', 0],
  ['container_t', 0],
  ['container_init_t', 0],
  ['container_kvm_t', 0],
  ['container_engine_t', 31],
]);

function unconfined(profile: { readonly type?: string } | undefined): string[] {
  return profile === undefined || profile.type === 'RuntimeDefault' || profile.type === 'Localhost'
    ? []
    : [profile.type ?? ''];
}

export const appArmorProfile: Check = (pod) => {
  const found = inPodOrContainers(pod, (own) => unconfined(own.appArmorProfile));
  if (found === null) return null;
  const reason = nounFor('forbidden AppArmor profile', found.values);
  return `${reason} (${found.who} must not set AppArmor profile type to ${quoted(found.values)})`;
};

export const capabilities: Check = (pod) => {
  const found = inContainers(pod, (own) => own.capabilities?.add?.filter((it) => !DEFAULT_CAPABILITIES.has(it)) ?? []);
  const field = 'securityContext.capabilities.add';
  return found && `non-default capabilities (${found.who} must not include ${quoted(found.values)} in ${field})`;
};

export const hostNamespaces: Check = ({ spec }) => {
  const shared = (['hostNetwork', 'hostPID', 'hostIPC'] as const).filter((field) => spec[field]);
  return shared.length > 0 ? `host namespaces (${shared.map((field) => `${field}=true`).join(', ')})` : null;
};

export const hostPathVolumes: Check = ({ spec: { volumes = [] } }) => {
  const names = volumes.filter((volume) => 'hostPath' in volume).map(({ name }) => name);
  return names.length > 0 ? `hostPath volumes (${named('volume', names)})` : null;
};

export const hostPorts: Check = ({ containers }) => {
  const portsOf = ({ ports = [] }: Container): string[] =>
    ports.flatMap(({ hostPort }) => (hostPort ? `${hostPort}` : []));
  const names = containers.filter((container) => portsOf(container).length > 0).map(({ name }) => name);
  const ports = sortedSet(containers.flatMap(portsOf));
  return names.length > 0 ? `hostPort (${using('container', names, 'hostPort', ports)} ${ports.join(', ')})` : null;
};

export const hostProbes: Check = ({ containers, minor }) => {
  const hostsOf = ({ livenessProbe, readinessProbe, startupProbe, lifecycle }: Container): string[] =>
    [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop]
      .flatMap((handler) => [handler?.httpGet?.host ?? '', handler?.tcpSocket?.host ?? ''])
      .filter((host) => host !== '');
  const names = sortedSet(containers.filter((container) => hostsOf(container).length > 0).map(({ name }) => name));
  if (minor < 34 || names.length === 0) return null;
  const [reason, hosts] = ['probe or lifecycle host', sortedSet(containers.flatMap(hostsOf))];
  return `${reason} (${using('container', names, reason, hosts)} ${quoted(hosts)})`;
};

export const privileged: Check = (pod) => {
  const found = inContainers(pod, (own) => faultIf(own.privileged));
  return found && `privileged (${found.who} must not set securityContext.privileged=true)`;
};

export const procMount: Check = (pod) => {
  const found = inContainers(pod, ({ procMount: type = 'Default' }) => (type === 'Default' ? [] : [type]));
  return found && `procMount (${found.who} must not set securityContext.procMount to ${quoted(found.values)})`;
};

export const seLinuxOptions: Check = (pod) => {
  const TYPE = 'type ';
  const found = inPodOrContainers(pod, ({ seLinuxOptions: { type = '', user, role } = {} }) => [
    ...(pod.minor >= (SELINUX_TYPES.get(type) ?? Infinity) ? [] : [TYPE + type]),
    ...(user ? ['user'] : []),
    ...(role ? ['role'] : []),
  ]);
  if (found === null) return null;
  const types = found.values.filter((value) => value.startsWith(TYPE)).map((value) => value.slice(TYPE.length));
  const details = [
    ...(types.length > 0 ? [named('type', types)] : []),
    ...['user', 'role'].filter((field) => found.values.includes(field)).map((field) => `${field} may not be set`),
  ];
  return `seLinuxOptions (${found.who} set forbidden securityContext.seLinuxOptions: ${details.join('; ')})`;
};

export const seccompProfile: Check = (pod) => {
  const found = pod.minor < 19 ? null : inPodOrContainers(pod, (own) => unconfined(own.seccompProfile));
  return (
    found && `seccompProfile (${found.who} must not set securityContext.seccompProfile.type to ${quoted(found.values)})`
  );
};

export const sysctls: Check = ({ spec, minor }) => {
  const names = spec.securityContext?.sysctls?.map(({ name = '' }) => name) ?? [];
  const unsafe = names.filter((name) => !isSafeSysctl(name, minor));
  return unsafe.length > 0 ? `forbidden sysctls (${unsafe.join(', ')})` : null;
};

export const windowsHostProcess: Check = (pod) => {
  const found = inPodOrContainers(pod, (own) => faultIf(own.windowsOptions?.hostProcess));
  return found && `hostProcess (${found.who} must not set securityContext.windowsOptions.hostProcess=true)`;
};

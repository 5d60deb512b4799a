import { IMAGES } from './objects.js';
import type { Random } from './random.js';

const RESTRICTED = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  runAsNonRoot: true,
  seccompProfile: { type: 'RuntimeDefault' },
};

/** What a pod and a container may both get wrong. */
const COMMON_FAULTS = [
  { runAsUser: 0 },
  { runAsNonRoot: false },
  { seccompProfile: { type: 'Unconfined' } },
  { appArmorProfile: { type: 'Unconfined' } },
  { seLinuxOptions: { type: 'spc_t', user: 'root' } },
  { seLinuxOptions: { type: 'container_engine_t' } },
  { seLinuxOptions: { role: 'admin' } },
];

const CONTAINER_FAULTS = [
  ...COMMON_FAULTS,
  { privileged: true, allowPrivilegeEscalation: undefined },
  { capabilities: { add: ['NET_RAW', 'CHOWN'], drop: ['ALL'] } },
  { capabilities: { add: ['NET_BIND_SERVICE', 'KILL'] } },
  { runAsNonRoot: undefined, seccompProfile: undefined },
];

/** Validation refuses some of these together, so a pod gets one at most. */
const POD_FAULTS = [
  ...COMMON_FAULTS.map((securityContext) => ({ securityContext })),
  { securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } } },
  {
    securityContext: {
      sysctls: [
        { name: 'net.ipv4.tcp_rmem', value: '1' },
        { name: 'kernel.msgmax', value: '1' },
      ],
    },
  },
  { securityContext: { sysctls: [{ name: 'net.ipv4.tcp_keepalive_time', value: '1' }] } },
  { hostNetwork: true },
  { hostPID: true, hostIPC: true },
  {
    volumes: [
      { name: 'logs', hostPath: { path: '/var/log' } },
      { name: 'scratch', emptyDir: {} },
    ],
  },
  {
    volumes: [
      { name: 'share', nfs: { server: 'nfs.example', path: '/' } },
      { name: 'host', hostPath: { path: '/' } },
    ],
  },
];

/** A pod's spec that meets the restricted standard, or breaks it in a few ways. The first container gets `resources`. */
export function generateSecuredSpec(random: Random, resources: object): object {
  const base = random.chance(0.7) ? RESTRICTED : {};
  const container = (name: string, index: number, own: object): object => {
    const port = random.maybePick(0.08, [80 + index, 9000 + index]);
    return {
      name,
      image: random.pick([...IMAGES, 'elsewhere.example/app:latest']),
      resources: own,
      ports: port && [{ containerPort: port, hostPort: port }],
      securityContext: { ...base, ...random.maybePick(0.2, CONTAINER_FAULTS) },
      livenessProbe:
        name === 'app' ? random.maybePick(0.05, [{ tcpSocket: { host: 'db.example', port: 80 } }]) : undefined,
    };
  };
  const small = { requests: { cpu: '10m', memory: '16Mi' } };
  return {
    initContainers: random.maybe(0.2, () => [container('setup', 0, small)]),
    containers: [container('app', 1, resources), ...random.times(0, 1, () => container('agent', 2, small))],
    ...random.maybePick(0.3, POD_FAULTS),
  };
}

export function generateSecurityLabels(random: Random): Record<string, string | undefined> {
  return {
    'pod-security.kubernetes.io/enforce': random.maybePick(0.65, [
      'privileged',
      'baseline',
      'baseline',
      'restricted',
      'restricted',
    ]),
    'pod-security.kubernetes.io/enforce-version': random.maybePick(0.4, [
      'latest',
      'v1.18',
      'v1.22',
      'v1.28',
      'v1.33',
      'v1.40',
    ]),
    'pod-security.kubernetes.io/warn': random.maybePick(0.2, ['restricted']),
  };
}

import { GPU, IMAGES, present } from './objects.js';
import type { Random } from './random.js';
import type { Theme } from './themes.js';

// Both are in rising order, so that a limit can be drawn from what lies above its request.
const CPUS = ['0', '1500u', '50m', '0.1', '250m', '500m', '1', '1500m', '2', '5'];
const MEMORIES = ['0', '100m', '64Mi', '129e6', '256Mi', '500M', '1Gi', '1.5Gi', '3G', '9Gi'];

interface Bounds {
  readonly request?: string;
  readonly limit?: string;
}

function bounds(random: Random, sizes: readonly string[], largest: number): Bounds {
  const size = random.int(0, largest);
  const limit = sizes[Math.min(largest, size + random.int(0, 3))];
  return { request: random.maybe(0.75, () => sizes[size]), limit: random.maybe(0.35, () => limit) };
}

/** `largest` is a position in the lists of sizes. */
function resources(random: Random, largest: number, cpus: readonly string[]): object {
  if (random.chance(0.1)) return {};
  const cpu = bounds(random, cpus, largest);
  const memory = bounds(random, MEMORIES, largest);
  const storage = random.maybePick(0.08, ['1Gi', '15Gi']);
  const hugePages = (cpu.request ?? memory.request) && random.maybePick(0.03, ['128Mi', '512Mi']);
  return {
    requests: { cpu: cpu.request, memory: memory.request, 'ephemeral-storage': storage },
    limits: {
      cpu: cpu.limit,
      memory: memory.limit,
      'hugepages-2Mi': hugePages,
      [GPU]: random.maybePick(0.05, ['1', '2']),
    },
  };
}

function ports(random: Random, port: number, hostNetwork: boolean): object[] {
  const hostIP = random.maybePick(0.3, ['0.0.0.0', '127.0.0.1', '127.0.0.2', '::']);
  const protocol = random.maybePick(0.3, ['TCP', 'UDP']);
  return [{ containerPort: port, hostPort: hostNetwork ? undefined : port, hostIP, protocol }];
}

/** The part of a pod's spec that says what it runs and needs. */
export function generateContainers(random: Random, theme: Theme, size: 'small' | 'any'): object {
  if (theme.crowded && random.chance(0.9)) {
    const cpu = random.pick(size === 'small' ? ['500m', '1', '1', '2'] : ['1', '1', '2', '3']);
    return { containers: [{ name: 'app', image: IMAGES[0], resources: { requests: { cpu } } }] };
  }
  const hasPodLevel = random.chance(0.1);
  const hostNetwork = random.chance(theme.nodeRules / 6);
  const freePorts = random.some([80, 443, 9100], 3, 3);
  const largest = hasPodLevel ? 4 : size === 'small' ? 6 : 9;
  // The API server sums a bare pod's containers before it rounds them up, and then refuses its own sum.
  const cpus = hasPodLevel ? CPUS.with(1, '2m') : CPUS;
  const container = (name: string): object => {
    const port = random.maybe(hostNetwork ? 0.8 : theme.nodeRules / 2, () => freePorts.pop());
    return {
      name,
      image: random.pick(IMAGES),
      resources: resources(random, name === 'app' ? largest : Math.min(largest, 7), cpus),
      ports: port && ports(random, port, hostNetwork),
    };
  };
  return {
    hostNetwork: hostNetwork || undefined,
    containers: present([container('app'), random.maybe(0.25, () => container('proxy'))]),
    initContainers: random.maybe(0.25, () =>
      random.times(1, 3, (index) => ({
        ...container(`init-${index}`),
        restartPolicy: random.maybePick(0.5, ['Always']),
      })),
    ),
    resources: hasPodLevel ? podLevelResources(random) : undefined,
  };
}

/** Above whatever five small containers can add up to, as validation demands. */
function podLevelResources(random: Random): object {
  return random.pick([
    { requests: { cpu: '1500m', memory: '2Gi' } },
    { requests: { cpu: '2' } },
    { limits: { cpu: '1300m', memory: '1500Mi' } },
    { limits: { cpu: '3', memory: '3Gi' } },
    { requests: { memory: '1500Mi' }, limits: { cpu: '2', memory: '4Gi' } },
  ]);
}

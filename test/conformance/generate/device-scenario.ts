import {
  BY_DEVICES,
  DEVICE_API,
  deviceClasses,
  FPGAS,
  generateSlices,
  GPUS,
  MODELS,
  NICS,
  PCIE_ROOT,
  selecting,
} from './device-supply.js';
import type { FitScenario } from './fit-scenario.js';
import { type Draft, draft, present, workload, type WorkloadKind, ZONE, ZONES } from './objects.js';
import { Random } from './random.js';

export const ADMIN_NAMESPACE = 'devices';
export const QUOTA_NAMESPACE = 'rationed';
const SHARED_CLAIMS = ['shared-0', 'shared-1', 'shared-2'];

type Role = 'holder' | 'probe' | 'batch';

function gpuSelector(random: Random): string {
  const attributes = `device.attributes["${GPUS}"]`;
  return random.pick([
    `${attributes}.model == "${random.pick(MODELS)}"`,
    `${attributes}.model in ["a100", "h100"]`,
    `${attributes}.model.matches("^[ah]1")`,
    `${attributes}.cores > ${random.pick([60, 110])}`,
    `${attributes}.driverVersion.isGreaterThan(semver("${random.pick(['8.0.0', '9.1.0-rc.2'])}"))`,
    `device.capacity["${GPUS}"].memory.isLessThan(quantity("${random.pick(['40Gi', '43G'])}"))`,
    `has(${attributes}.nvlink) && ${attributes}.nvlink`,
    `${attributes}.?nvlink.orValue(true)`,
    `cel.bind(gpu, ${attributes}, gpu.cores < 120 || gpu.model == "l4")`,
    // An error on a device that lacks the attribute.
    `${attributes}.nvlink`,
  ]);
}

class DeviceGenerator {
  readonly templates: Draft[] = [];

  constructor(
    private readonly random: Random,
    private readonly isGated: boolean,
  ) {}

  claimSpec(role: Role, namespace: string): object {
    const { random } = this;
    const requests = random.times(1, role === 'probe' ? random.pick([1, 2, 3]) : random.pick([1, 1, 2]), (index) => {
      const name = `request-${index}`;
      if (random.chance(0.2))
        return { name, firstAvailable: random.times(2, 3, (rank) => ({ name: `choice-${rank}`, ...this.form(role) })) };
      const all = random.maybe(role === 'holder' ? 0 : 0.12, () => ({ allocationMode: 'All', count: undefined }));
      const adminAccess = random.maybePick(namespace === ADMIN_NAMESPACE ? 0.1 : 0, [true]);
      return { name, exactly: { ...this.form(role), ...all, adminAccess } };
    });
    const constraints = random.maybe(0.25, () => [
      {
        matchAttribute: random.pick([PCIE_ROOT, PCIE_ROOT, `${GPUS}/model`, `${GPUS}/driverVersion`]),
        requests: random.maybe(0.4, () => random.some(requests, 1, 2).map(({ name }) => name)),
      },
    ]);
    return { devices: { requests, constraints } };
  }

  workload(kind: WorkloadKind, name: string, role: Role, namespace = ADMIN_NAMESPACE): Draft {
    const { random } = this;
    const shares = namespace === ADMIN_NAMESPACE && random.chance(role === 'holder' ? 0.35 : 0.18);
    const plainly = random.maybePick(this.isGated && namespace === ADMIN_NAMESPACE ? 0.2 : 0, ['1', '2']);
    const own = random.times(shares || plainly ? 0 : 1, random.pick([1, 1, 1, 2]), (index) => {
      const meta = { name: `${name}-${index}`, namespace };
      const spec = { spec: this.claimSpec(role, namespace) };
      this.templates.push(draft(DEVICE_API, 'ResourceClaimTemplate', meta, { spec }));
      return { name: `own-${index}`, resourceClaimTemplateName: meta.name };
    });
    const resources = {
      requests: { cpu: random.pick(role === 'probe' ? ['100m', '100m', '1', '3'] : ['100m', '500m', '1']) },
      limits: plainly && { [BY_DEVICES]: plainly },
    };
    const spec = {
      containers: [{ name: 'app', image: 'registry.example/app:1', resources }],
      resourceClaims: present([...own, shares && { name: 'shared', resourceClaimName: random.pick(SHARED_CLAIMS) }]),
      priorityClassName: random.maybePick(role === 'probe' ? 0.25 : 0, ['urgent']),
      nodeSelector: random.maybe(0.15, () => ({ [ZONE]: random.pick(ZONES) })),
    };
    return workload(
      kind,
      { name, namespace },
      { metadata: { labels: { instance: name } }, spec },
      random.int(3, 9),
      kind === 'StatefulSet' ? { podManagementPolicy: 'OrderedReady' } : {},
    );
  }

  private form(role: Role): object {
    const { random, isGated } = this;
    // A class of several drivers leaves the choice of devices to chance, which only a single pod can ignore.
    const rare = random.maybePick(role === 'probe' ? 0.08 : 0, ['any', 'any', 'any', 'missing']);
    const deviceClassName = rare ?? random.pick([GPUS, GPUS, GPUS, 'large', NICS, FPGAS]);
    const isGpu = deviceClassName === GPUS || deviceClassName === 'large';
    return {
      deviceClassName,
      count: random.pick(role === 'probe' ? [undefined, 1, 1, 2, 2, 3] : [undefined, 1, 1, 2]),
      selectors: random.maybe(isGpu ? 0.4 : 0, () => selecting(...random.times(1, 2, () => gpuSelector(random)))),
      tolerations: random.maybePick(isGated ? 0.3 : 0, [[{ key: 'health', operator: 'Exists' }]]),
      capacity: random.maybe(isGated && deviceClassName === NICS ? 0.7 : 0, () => ({
        requests: { bandwidth: random.pick(['1G', '11G', '25G', '35G']) },
      })),
    };
  }
}

/** `isGated` adds what v1.36 turns on: taints, partitions, shared devices and extended resources. */
export function generateDeviceScenario(seed: number, probes: number, batches: number, isGated: boolean): FitScenario {
  const random = new Random(seed);
  const generator = new DeviceGenerator(random, isGated);
  const nodes = random.times(3, 7, (index) => ({
    name: `node-${index + 1}`,
    labels: { [ZONE]: random.pick(ZONES) },
    allocatable: {
      ...{ cpu: random.pick(['2', '4', '8']), memory: '32Gi', pods: '110' },
      ...random.maybePick(isGated ? 0.2 : 0, [{ [BY_DEVICES]: '2' }]),
    },
  }));
  const shared = SHARED_CLAIMS.map((name) =>
    draft(
      DEVICE_API,
      'ResourceClaim',
      { name, namespace: ADMIN_NAMESPACE },
      { spec: generator.claimSpec('holder', ADMIN_NAMESPACE) },
    ),
  );
  const hard = {
    [`${GPUS}.deviceclass.resource.k8s.io/devices`]: random.pick(['3', '6', '70']),
    'count/resourceclaims.resource.k8s.io': random.pick(['2', '4', '20']),
  };
  const scenario = {
    theme: 'devices',
    nodes,
    residents: [],
    latecomers: random.times(3, 7, (index) => generator.workload('Pod', `holder-${index}`, 'holder')),
    policies: [draft('v1', 'ResourceQuota', { name: 'devices', namespace: QUOTA_NAMESPACE }, { spec: { hard } })],
    probes: random.times(probes, probes, (index) => generator.workload('Pod', `probe-${index}`, 'probe')),
    // Only the last meets the quota, whose status lags behind the claims that go.
    batches: random.times(batches, batches, (index) => ({
      manifest:
        index === batches - 1
          ? generator.workload('StatefulSet', `batch-${index}`, 'batch', QUOTA_NAMESPACE)
          : generator.workload(random.pick(['Deployment', 'Job']), `batch-${index}`, 'batch'),
    })),
  };
  const urgent = draft('scheduling.k8s.io/v1', 'PriorityClass', { name: 'urgent' }, { value: 1000 });
  const supply = [...deviceClasses(isGated), ...generateSlices(random, nodes, isGated)];
  return { ...scenario, foundations: [urgent, ...supply, ...shared, ...generator.templates] };
}

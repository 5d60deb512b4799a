import type { NodeDescription } from '../../support/kubernetes/control-plane.js';
import { type Draft, draft, present, ZONE, ZONES } from './objects.js';
import type { Random } from './random.js';

export const DEVICE_API = 'resource.k8s.io/v1';
export const [GPUS, NICS, FPGAS] = ['gpu.example.com', 'nic.example.com', 'fpga.example.com'];
export const MODELS = ['a100', 'h100', 'l4'];
export const PCIE_ROOT = 'resource.kubernetes.io/pcieRoot';
export const BY_DEVICES = 'example.com/accelerator';

export const selecting = (...expressions: string[]): object[] =>
  expressions.map((expression) => ({ cel: { expression } }));

export function deviceClasses(isGated: boolean): Draft[] {
  const deviceClass = (name: string, spec: object): Draft => draft(DEVICE_API, 'DeviceClass', { name }, { spec });
  const ofDriver = (driver: string): string => `device.driver == "${driver}"`;
  const large = `device.capacity["${GPUS}"].memory.compareTo(quantity("40Gi")) >= 0`;
  return [
    deviceClass(GPUS, { selectors: selecting(ofDriver(GPUS)), extendedResourceName: isGated ? BY_DEVICES : undefined }),
    ...[NICS, FPGAS].map((driver) => deviceClass(driver, { selectors: selecting(ofDriver(driver)) })),
    deviceClass('large', { selectors: selecting(ofDriver(GPUS), large) }),
    deviceClass('any', {}),
  ];
}

function gpus(random: Random, isGated: boolean): object {
  const usual = random.pick(MODELS);
  const isPartitioned = isGated && random.chance(0.5);
  const devices = random.times(1, 6, (index) => ({
    name: `gpu-${index}`,
    attributes: {
      model: { string: random.maybePick(0.25, MODELS) ?? usual },
      cores: { int: random.pick([58, 108, 132]) },
      driverVersion: { version: random.pick(['8.0.0', '9.1.0-rc.1', '9.1.0']) },
      nvlink: random.maybe(0.9, () => ({ bool: random.chance(0.6) })),
      [PCIE_ROOT]: random.maybePick(0.9, [{ string: 'pci0' }, { string: 'pci1' }]),
    },
    capacity: { memory: { value: random.pick(['24Gi', '40Gi', '80Gi']) } },
    taints: random.maybe(isGated ? 0.2 : 0, () => [{ key: 'health', value: 'poor', effect: 'NoSchedule' }]),
    consumesCounters: isPartitioned
      ? [{ counterSet: 'board', counters: { slices: { value: random.pick(['1', '2', '4']) } } }]
      : undefined,
  }));
  return {
    devices,
    sharedCounters: isPartitioned ? [{ name: 'board', counters: { slices: { value: '7' } } }] : undefined,
  };
}

function nics(random: Random, isGated: boolean): object {
  const policies = [
    { default: '10G', validRange: { min: '10G', step: '10G', max: '30G' } },
    { default: '5G', validValues: ['5G', '20G'] },
  ];
  const devices = random.times(1, 3, (index) => {
    const isShared = isGated && random.chance(0.7);
    return {
      name: `nic-${index}`,
      attributes: { [PCIE_ROOT]: { string: random.pick(['pci0', 'pci1']) } },
      allowMultipleAllocations: isShared || undefined,
      capacity: { bandwidth: { value: '40G', requestPolicy: random.maybePick(isShared ? 0.7 : 0, policies) } },
    };
  });
  return { devices };
}

/** No node sees two pools of one driver, or a pool of two slices: Kubernetes would try those in an arbitrary order. */
export function generateSlices(random: Random, nodes: readonly NodeDescription[], isGated: boolean): Draft[] {
  const slice = (driver: string, name: string, spec: object, generation = 2, resourceSliceCount = 1): Draft =>
    draft(
      DEVICE_API,
      'ResourceSlice',
      { name: `${name}-${driver}-${generation}` },
      { spec: { driver, pool: { name, generation, resourceSliceCount }, ...spec } },
    );
  const local = nodes.flatMap(({ name: nodeName }) => {
    const sliceCount = random.chance(0.04) ? 2 : 1;
    return present([
      random.maybe(0.8, () => slice(GPUS, nodeName, { nodeName, ...gpus(random, isGated) }, 2, sliceCount)),
      random.maybe(0.15, () => slice(GPUS, nodeName, { nodeName, ...gpus(random, false) }, 1)),
      random.maybe(0.6, () => slice(NICS, nodeName, { nodeName, ...nics(random, isGated) })),
    ]);
  });
  const fpgas = (): object[] => random.times(1, 5, (index) => ({ name: `fpga-${index}` }));
  const inZone = (zone: string): object => ({
    nodeSelector: { nodeSelectorTerms: [{ matchExpressions: [{ key: ZONE, operator: 'In', values: [zone] }] }] },
  });
  const attached = random.chance(0.3)
    ? [slice(FPGAS, 'everywhere', { allNodes: true, devices: fpgas() })]
    : random.some(ZONES, 1, 3).map((zone) => slice(FPGAS, zone, { ...inZone(zone), devices: fpgas() }));
  return [...local, ...attached];
}

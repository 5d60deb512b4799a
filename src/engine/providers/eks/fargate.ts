import { GIB } from '../instance-type.js';
import type { PodMachines } from '../provider.js';

const LARGEST = { vcpu: 16, gib: 120 };
const OFFERED = new Set(['cpu', 'memory', 'ephemeral-storage', 'pods']);

/** The limits are those of the EKS user guide's pages on Fargate. */
export const fargate: PodMachines = {
  name: 'fargate',
  schedulerName: 'fargate-scheduler',
  largest: { cpu: String(LARGEST.vcpu), memory: `${LARGEST.gib}Gi` },
  accepts: (shape) =>
    shape.spec.hostNetwork !== true &&
    shape.hostPorts.length === 0 &&
    shape.demands.every(({ name }) => OFFERED.has(name)) &&
    shape.request('cpu') <= LARGEST.vcpu * 1000 &&
    shape.request('memory') <= LARGEST.gib * GIB,
};

import type { InstanceType } from '../contract/providers.js';
import type { InstanceTypeSettings } from '../contract/settings.js';

export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

const ENTRY = /^(?<families>[^(:]+)(?:\((?<traits>[^)]*)\))?:(?<sizes>.*)$/s;

export interface TableRow {
  readonly type: InstanceType;
  readonly traits: readonly string[];
}

/**
 * Reads a table of instance types. An entry names the families that share a list of sizes, and may run on over
 * indented lines. A size is its name, vCPUs, GiB of memory, ENIs x addresses of each (or a dash), and GPUs if any:
 *
 *     g5g (arm64 nvidia): xlarge 4 8 4x15 1, 2xlarge 8 16 4x15 1
 */
export function parseTypeTable(table: string): TableRow[] {
  return table
    .trim()
    .split(/\n(?! )/)
    .flatMap((entry) => {
      const { families = '', traits = '', sizes = '' } = ENTRY.exec(entry)?.groups ?? {};
      return words(families).flatMap((family) => sizes.split(',').map((size) => rowOf(family, words(traits), size)));
    });
}

function rowOf(family: string, traits: readonly string[], size: string): TableRow {
  const [name = '', vcpu, memory, network = '', gpus = '0'] = words(size);
  const [enis = null, ipsPerEni = null] = network === '-' ? [] : network.split('x').map(Number);
  const vendor = traits.find((trait) => trait === 'nvidia' || trait === 'amd');
  const type: InstanceType = {
    ...plainType(`${family}.${name}`, Number(vcpu), Math.round(Number(memory) * 1024) * MIB, 'TABLE'),
    architecture: traits.includes('arm64') ? 'arm64' : 'amd64',
    gpus: Number(gpus),
    gpuResource: vendor === undefined ? null : `${vendor}.com/gpu`,
    enis,
    ipsPerEni,
  };
  return { type, traits };
}

function words(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== '');
}

export function plainType(name: string, vcpu: number, memory: number, origin: InstanceType['origin']): InstanceType {
  const [family = name] = name.split('.');
  const unknown = { gpuResource: null, enis: null, ipsPerEni: null, hourlyPrice: null };
  return { name, family, vcpu, memory, architecture: 'amd64', gpus: 0, ...unknown, origin };
}

/** A type as a cluster's settings amend it. Null where they and the table together lack its size. */
export function amendType(known: InstanceType | null, entry: InstanceTypeSettings | undefined): InstanceType | null {
  if (entry === undefined) return known;
  const vcpu = entry.vcpu ?? known?.vcpu;
  const memory = entry.memory ?? known?.memory;
  if (vcpu === undefined || memory === undefined) return null;
  const base = known ?? plainType(entry.name, vcpu, memory, 'SETTINGS');
  const gpus = entry.gpus ?? base.gpus;
  const restated = (entry.vcpu ?? entry.memory ?? entry.enis ?? entry.ipsPerEni) !== undefined;
  return {
    ...base,
    vcpu,
    memory,
    architecture: entry.architecture ?? base.architecture,
    gpus,
    gpuResource: entry.gpuResource ?? base.gpuResource ?? (gpus > 0 ? 'nvidia.com/gpu' : null),
    enis: entry.enis ?? base.enis,
    ipsPerEni: entry.ipsPerEni ?? base.ipsPerEni,
    hourlyPrice: entry.hourlyPrice ?? null,
    origin: restated ? 'SETTINGS' : base.origin,
  };
}

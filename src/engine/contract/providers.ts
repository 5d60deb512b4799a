import { z } from 'zod';
import { priceSource } from './prices.js';

export const providerName = z
  .enum(['TKE', 'EKS', 'GKE', 'AKS', 'ACK'])
  .meta({ id: 'Provider', description: 'A managed Kubernetes service.' });
export type ProviderName = z.output<typeof providerName>;

export const networkMode = z
  .enum([
    'GLOBAL_ROUTER',
    'VPC_CNI',
    'VPC_CNI_EXCLUSIVE',
    'MIXED',
    'CILIUM_OVERLAY',
    'PREFIX_DELEGATION',
    'VPC_NATIVE',
    'OVERLAY',
    'POD_SUBNET',
    'POD_SUBNET_STATIC',
    'NODE_SUBNET',
    'KUBENET',
    'FLANNEL',
    'TERWAY',
    'TERWAY_PREFIX',
    'TERWAY_EXCLUSIVE',
  ])
  .meta({
    id: 'NetworkMode',
    description:
      'How pods get addresses. TKE has the first five, of which MIXED is GlobalRouter with VPC-CNI added. EKS has VPC_CNI and PREFIX_DELEGATION, GKE has VPC_NATIVE, AKS those from OVERLAY to KUBENET, and ACK the rest.',
  });
export type NetworkMode = z.output<typeof networkMode>;

export const architecture = z.enum(['amd64', 'arm64']).meta({ id: 'Architecture', description: 'A CPU architecture.' });

export const containerCidr = z.cidrv4('Expected an IPv4 range such as 172.16.0.0/16');

export const kubernetesVersion = z
  .string()
  .regex(/^v?\d+\.\d+(\.\d+)?([-+].*)?$/, 'Expected a version such as v1.34.3');

/** The choices of a cluster's network that the calculator and the settings share. */
export const networkFields = {
  nodePodLimit: z
    .int()
    .min(16)
    .max(256)
    .optional()
    .describe("TKE: the cluster's pods-per-node setting, which is rounded up to a power of two. 64 by default."),
  maxPods: z.int().min(8).max(512).optional().describe("GKE, AKS, and ACK with Flannel: a new pool's max pods."),
  serviceLimit: z
    .int()
    .min(32)
    .max(32_768)
    .optional()
    .describe("TKE: the cluster's number of Services, which is rounded up to a power of two. 256 by default."),
  singleEni: z.boolean().optional().describe('TKE: VPC-CNI components that are too old to use more than one ENI.'),
  staticIp: z.boolean().optional().describe('TKE: VPC-CNI with static pod IPs.'),
  customNetworking: z.boolean().optional().describe('EKS: pods do not use the primary ENI.'),
};

export const figure = z
  .object({
    name: z.string().describe('What it counts, such as "Pod IPs".'),
    value: z.number().describe('The figure: a count, cores or bytes.'),
    arithmetic: z.string().describe('How it was worked out.'),
    basis: z.enum(['NODE', 'SETTINGS', 'PUBLISHED', 'FALLBACK', 'ESTIMATE']).meta({
      id: 'FigureBasis',
      description: "What a figure rests on. FALLBACK is the provider's default for a type that its table lacks.",
    }),
    source: z.string().describe('The document, setting or field that it comes from.'),
  })
  .meta({ id: 'Figure', description: 'A number, with its arithmetic and its source.' });
export type Figure = z.output<typeof figure>;

export const maxPodsRequest = z
  .strictObject({
    networkMode: networkMode
      .optional()
      .describe('By default GLOBAL_ROUTER on TKE, VPC_CNI on EKS, OVERLAY on AKS and FLANNEL on ACK.'),
    instanceType: z.string().min(1).max(100).optional().describe('Needed wherever addresses come from ENIs.'),
    vcpu: z.int().min(1).max(4096).optional().describe('TKE: the vCPUs of a type that the table lacks.'),
    containerCidr: containerCidr.optional().describe("The range of the cluster's pods, to get `maxNodes`."),
    nodeCidr: containerCidr.optional().describe("GKE, AKS and ACK: the nodes' subnet, to get `maxNodes`."),
    kubernetesVersion: kubernetesVersion.optional().describe('Whose reservations to use; the newest by default.'),
    enis: z.int().min(1).max(1000).optional().describe("The type's ENIs, in place of the table's."),
    ipsPerEni: z.int().min(1).max(1000).optional().describe("The addresses of one ENI, in place of the table's."),
    ...networkFields,
  })
  .meta({ id: 'MaxPodsRequest', description: 'Asks how many pods a node can hold.' });
export type MaxPodsRequest = z.output<typeof maxPodsRequest>;

export const maxPodsAnswer = z
  .object({
    provider: providerName.describe('The provider.'),
    networkMode: networkMode.describe('The network mode.'),
    instanceType: z.string().nullable().describe('The instance type.'),
    maxPods: z.int().describe('Pod slots: the limit that the scheduler checks.'),
    podIps: z.int().describe('Addresses for pods of the default network: the limit that it does not check.'),
    hostNetworkSlots: z.int().describe('The slots that the provider adds to the addresses, for its hostNetwork pods.'),
    addressResource: z
      .string()
      .nullable()
      .describe(
        'A resource as which nodes may offer their addresses. Where they do, the scheduler checks `podIps` too.',
      ),
    eniIps: z.int().nullable().describe('In a MIXED cluster: addresses for the pods that ask for VPC-CNI.'),
    maxNodes: z.int().nullable().describe('The nodes that the address ranges have room for.'),
    allocatableCpu: z.number().nullable().describe("The instance type's allocatable cores."),
    allocatableMemory: z.number().nullable().describe('An estimate of its allocatable bytes.'),
    reservationVersions: z
      .string()
      .nullable()
      .describe('The versions of Kubernetes whose reservations were used, such as "1.29 and later".'),
    fallback: z.boolean().describe("Whether the table lacks the type, so that the provider's defaults were used."),
    explanation: z.string().describe('The arithmetic of slots and addresses, with its sources.'),
    figures: z.array(figure).describe('Every figure, with its arithmetic and its source.'),
  })
  .meta({ id: 'MaxPodsAnswer', description: 'How many pods a node can hold.' });
export type MaxPodsAnswer = z.output<typeof maxPodsAnswer>;

export const instanceType = z
  .object({
    name: z.string().describe('Such as S5.LARGE8.'),
    family: z.string().describe('Such as S5.'),
    vcpu: z.int().describe('Its vCPUs.'),
    memory: z.number().describe('Its nominal memory, in bytes.'),
    architecture: architecture.describe('Its CPU architecture.'),
    gpus: z.number().describe('Its GPUs; a fraction for a slice of one.'),
    gpuResource: z.string().nullable().describe('The resource under which its GPUs appear.'),
    enis: z.int().nullable().describe('Its ENIs, the primary included; null where none is published.'),
    ipsPerEni: z.int().nullable().describe("The IPv4 addresses of one ENI, the ENI's own included."),
    hourlyPrice: z.number().nullable().describe('Its price on demand; null where none is known.'),
    priceSource: priceSource.nullable().describe('Where that price comes from.'),
    origin: z
      .enum(['TABLE', 'SETTINGS', 'NAME', 'NODES'])
      .meta({ id: 'InstanceTypeOrigin', description: "Where a type's figures come from." }),
  })
  .meta({ id: 'InstanceType', description: 'A kind of machine.' });
export type InstanceType = z.output<typeof instanceType>;

export const instanceTypeFilter = z
  .strictObject({
    search: z.string().max(100).optional().describe('Part of the name, in any case.'),
    family: z.string().max(100).optional().describe('The family, in any case.'),
    architecture: architecture.optional().describe('The CPU architecture.'),
    minVcpu: z.int().min(0).optional().describe('At least this many vCPUs.'),
    maxVcpu: z.int().min(0).optional().describe('At most this many vCPUs.'),
    minMemory: z.number().min(0).optional().describe('At least this many bytes of memory.'),
    minGpus: z.number().min(0).optional().describe('At least this many GPUs.'),
  })
  .meta({ id: 'InstanceTypeFilter', description: 'Narrows a table of instance types.' });
export type InstanceTypeFilter = z.output<typeof instanceTypeFilter>;

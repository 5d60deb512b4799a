import type { Command } from 'commander';
import { maxPodsRequest, networkMode, providerName, type ProviderName } from '../../engine/contract/providers.js';
import { addOutputFlag, enumValue, spelled, wholeNumber, type OutputFlags } from '../flags.js';
import { maxPodsReport } from '../reports/max-pods.js';
import type { Session } from '../session.js';
import { validated } from '../validated.js';

interface Flags extends OutputFlags {
  readonly provider?: ProviderName;
  readonly settings?: string;
}

export function addMaxPodsCommand(program: Command, session: Session): void {
  const [providers, modes] = [providerName.options, networkMode.options];
  const command = program
    .command('max-pods')
    .description('Work out the pod slots and pod IPs of a kind of node')
    .argument('[instance-type]', 'such as S5.LARGE8; needed where addresses come from ENIs')
    .option('--provider <name>', `${spelled(providers)} (default: tke)`, enumValue(providers))
    .option('--network-mode <mode>', spelled(modes), enumValue(modes))
    .option('--node-pod-limit <count>', "TKE: the cluster's pods-per-node setting (default: 64)", wholeNumber)
    .option('--container-cidr <range>', 'TKE: the container range, to count the nodes that it allows')
    .option('--service-limit <count>', "TKE: the cluster's number of Services (default: 256)", wholeNumber)
    .option('--vcpu <count>', 'TKE: the vCPUs of a type that the table lacks', wholeNumber)
    .option('--single-eni', 'TKE: VPC-CNI components that use only one ENI')
    .option('--static-ip', 'TKE: VPC-CNI with static pod IPs')
    .option('--custom-networking', 'EKS: pods do not use the primary ENI')
    .option('--settings <file|json>', "a cluster's settings, for its own instance types and limits");
  addOutputFlag(command).action(async (instanceType: string | undefined, flags: Flags) => {
    const { provider = 'TKE', output, settings, ...fields } = flags;
    const { maxPods } = await import('../../engine/providers/index.js');
    const { readSettings } = await import('../sources/local-planner.js');
    const request = validated(maxPodsRequest, { instanceType, ...fields });
    const result = maxPods(provider, request, await readSettings(settings, session));
    session.print(output, result, (isWide) => maxPodsReport(result, isWide));
  });
}

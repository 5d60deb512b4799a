import type { Command } from 'commander';
import { maxPodsRequest, networkMode, providerName, type ProviderName } from '../../engine/contract/providers.js';
import { addOutputFlag, enumValue, repeatable, spelled, wholeNumber, type OutputFlags } from '../flags.js';
import { maxPodsReport } from '../reports/max-pods.js';
import type { Session } from '../session.js';
import { readSettingsPatch } from '../settings.js';
import { validated } from '../validated.js';

interface Flags extends OutputFlags {
  readonly provider?: ProviderName;
  readonly settings?: readonly string[];
}

export function addMaxPodsCommand(program: Command, session: Session): void {
  const [providers, modes] = [providerName.options, networkMode.options];
  const command = program
    .command('max-pods')
    .description('Work out the pod slots and pod IPs of a kind of node')
    .argument('[instance-type]', 'such as S5.LARGE8 or m5.large; needed where addresses come from ENIs')
    .option('--provider <name>', `${spelled(providers)} (default: the type's)`, enumValue(providers))
    .option('--network-mode <mode>', spelled(modes), enumValue(modes))
    .option('--node-pod-limit <count>', "TKE: the cluster's pods-per-node setting (default: 64)", wholeNumber)
    .option('--container-cidr <range>', "the pods' range, to count the nodes that it allows")
    .option('--node-cidr <range>', "GKE, AKS, ACK: the nodes' subnet, likewise")
    .option('--max-pods <count>', "GKE, AKS, ACK: the pool's max pods (default: the provider's)", wholeNumber)
    .option('--kubernetes-version <version>', 'whose reservations to use (default: the newest)')
    .option('--enis <count>', "the type's ENIs, where the table lacks them", wholeNumber)
    .option('--ips-per-eni <count>', 'the addresses of each ENI, likewise', wholeNumber)
    .option('--service-limit <count>', "TKE: the cluster's number of Services (default: 256)", wholeNumber)
    .option('--vcpu <count>', 'TKE: the vCPUs of a type that the table lacks', wholeNumber)
    .option('--single-eni', 'TKE: VPC-CNI components that use only one ENI')
    .option('--static-ip', 'TKE: VPC-CNI with static pod IPs')
    .option('--custom-networking', 'EKS: pods do not use the primary ENI')
    .option('--settings <file|key=value>', "a cluster's settings, for its own instance types and limits", repeatable);
  addOutputFlag(command).action(async (instanceType: string | undefined, flags: Flags) => {
    const { provider, output, settings = [], ...fields } = flags;
    const { maxPods, providerAskedFor } = await import('../../engine/providers/index.js');
    const { shippedTables } = await import('../../runtime/type-tables.js');
    const { settingsFrom } = await import('../sources/local-planner.js');
    const request = validated(maxPodsRequest, { instanceType, ...fields });
    const context = {
      settings: settingsFrom(await readSettingsPatch(settings, '--settings', session)),
      tables: shippedTables,
    };
    const result = maxPods(provider ?? providerAskedFor(request, context), request, context);
    session.print(output, result, (isWide) => maxPodsReport(result, isWide));
  });
}

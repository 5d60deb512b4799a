import { type Command, InvalidArgumentError } from 'commander';
import { architecture, type InstanceType, providerName, type ProviderName } from '../../engine/contract/providers.js';
import {
  addClusterFlags,
  addOutputFlag,
  type ClusterFlags,
  decimal,
  enumValue,
  type OutputFlags,
  spelled,
  wholeNumber,
} from '../flags.js';
import { catalogueReport, ownPrices, ownPricesReport } from '../reports/price-list.js';
import { CliError, type Session } from '../session.js';
import { combined, patchAt } from '../settings.js';
import { readCluster } from '../sources/cluster-settings.js';
import { onCluster, type Target } from '../sources/remote-planner.js';
import { clusterPath } from '../sources/server.js';
import { changeSettings, removeSettings } from './settings.js';

interface PriceFlags extends ClusterFlags {
  readonly pool?: boolean;
  readonly currency?: string;
}

interface SearchFlags extends ClusterFlags, OutputFlags {
  readonly provider?: ProviderName;
  readonly family?: string;
  readonly architecture?: string;
  readonly minVcpu?: number;
  readonly maxVcpu?: number;
  readonly minGpus?: number;
}

type Price = readonly [name: string, hourlyPrice: number];

const POOL = ['--pool', 'the names are those of pools, not of instance types'] as const;
const NO_CURRENCY =
  'warning: No currency is set, so your prices shut out the list prices. With --currency, those in it fill the gaps.';

const priceKey = (name: string, { pool }: PriceFlags): string[] => [
  pool === true ? 'nodePools' : 'instanceTypes',
  name,
  'hourlyPrice',
];

export function addPricesCommands(program: Command, session: Session): void {
  const prices = program.command('prices').description("Show and set the prices of a cluster's nodes");

  const list = prices.command('list', { isDefault: true }).description("List the cluster's own prices");
  addClusterFlags(addOutputFlag(list)).action(async (flags: ClusterFlags & OutputFlags) => {
    const { settings } = await onCluster(flags, session, ({ server, cluster }) => readCluster(server, cluster));
    const own = ownPrices(settings);
    session.print(flags.output, own, (isWide) => ownPricesReport(own, isWide));
  });

  const set = prices
    .command('set')
    .description('Set what a node costs an hour')
    .argument('<prices...>', 'TYPE=PRICE, such as m6i.xlarge=0.131', price)
    .option(...POOL)
    .option('--currency <code>', "the currency of all the cluster's prices, such as USD");
  addClusterFlags(set).action((given: Price[], flags: PriceFlags) => setPrices(given, flags, session));

  const unset = prices.command('unset').description('Remove prices').argument('<names...>', 'instance types');
  addClusterFlags(unset.option(...POOL)).action((names: string[], flags: PriceFlags) =>
    removeSettings(
      names.map((name) => priceKey(name, flags)),
      flags,
      session,
    ),
  );

  addSearch(prices, session);
}

async function setPrices(given: readonly Price[], flags: PriceFlags, session: Session): Promise<void> {
  const { settings } = await onCluster(flags, session, ({ server, cluster }) => readCluster(server, cluster));
  const stored = settings.pricing?.currency ?? undefined;
  const currency = flags.currency?.toUpperCase() ?? stored;
  if (stored !== undefined && currency !== stored && ownPrices(settings).length > 0) {
    throw new CliError(`The cluster has prices in ${stored}, and nothing is converted. Unset those first.`);
  }
  const prices = given.map(([name, amount]) => patchAt(priceKey(name, flags), amount));
  await changeSettings(combined([...prices, currency === stored ? {} : { pricing: { currency } }]), flags, session);
  if (currency === undefined) session.note(NO_CURRENCY);
}

function addSearch(prices: Command, session: Session): void {
  const providers = providerName.options;
  const command = prices
    .command('search')
    .description('List the instance types that the cluster can buy, at its prices')
    .argument('[text]', 'part of the name')
    .option('--provider <name>', `${spelled(providers)} (default: the cluster's)`, enumValue(providers))
    .option('--family <name>', 'such as m6i')
    .option('--architecture <name>', spelled(architecture.options))
    .option('--min-vcpu <count>', 'at least this many vCPUs', wholeNumber)
    .option('--max-vcpu <count>', 'at most this many', wholeNumber)
    .option('--min-gpus <count>', 'at least this many GPUs', wholeNumber);
  addClusterFlags(addOutputFlag(command)).action(async (search: string | undefined, flags: SearchFlags) => {
    const { family, architecture, minVcpu, maxVcpu, minGpus } = flags;
    const types = await onCluster(flags, session, async (target) => {
      const provider = flags.provider ?? (await providerOf(target));
      const query = { cluster: target.cluster, search, family, architecture, minVcpu, maxVcpu, minGpus };
      return target.server.list<InstanceType>(`providers/${provider.toLowerCase()}/instance-types`, query);
    });
    session.print(flags.output, types, (isWide) => catalogueReport(types, isWide));
  });
}

async function providerOf({ server, cluster }: Target): Promise<ProviderName> {
  const { provider } = await server.request<{ provider: ProviderName | null }>(
    'GET',
    clusterPath(cluster, 'pod-limits'),
  );
  if (provider === null) throw new CliError(`The nodes of ${cluster} show no provider. Name one with --provider.`);
  return provider;
}

function price(text: string, earlier: readonly Price[] = []): Price[] {
  const [, name, amount = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Expected a name and a price, such as m6i.xlarge=0.131.');
  return [...earlier, [name, decimal(amount)]];
}

import type { Cluster } from '../../model/cluster.js';
import type { Warnings } from '../../model/warnings.js';
import { invocationOf } from '../controller-flags.js';
import { Flags, parseGoBoolean } from '../flags.js';

/** Karpenter's flags and feature gates, and what differs between its versions. Times are in milliseconds. */
export interface Options {
  readonly batchIdle: number;
  readonly batchMax: number;
  readonly ignoresPreferences: boolean;
  readonly relaxesMinValues: boolean;
  readonly ignoresDevices: boolean;
  readonly spotToSpot: boolean;
  /** From 1.14: DaemonSets are counted by type, candidates go by savings, and a node that is settling takes no pods. */
  readonly isRecent: boolean;
}

const MODELLED_MINOR = 14;
/** These change nothing that is simulated, or nothing that a snapshot could show. */
const HARMLESS_GATES = ['ReservedCapacity', 'NodeRepair', 'StaticCapacity', 'Drift'];
const HARMLESS_FLAGS =
  /^(log-|leader-|kube-client-|disable-|cluster-|enable-profiling|.*-port$|karpenter-service|memory-limit|cpu-requests|interruption-queue)/;
/** Flags of the clouds' providers that are modelled only at their defaults. */
const FIXED = { 'vm-memory-overhead-percent': 0.075, 'reserved-enis': 0 };

function gatesOf(flags: Flags): ReadonlyMap<string, boolean> {
  const gates = new Map<string, boolean>();
  for (const entry of flags.all('feature-gates').flatMap((list) => list.split(','))) {
    const [name = '', text = ''] = entry.split('=').map((part) => part.trim());
    const isOn = parseGoBoolean(text);
    if (isOn !== null) gates.set(name, isOn);
    else if (name !== '')
      flags.warn(`feature gate ${name}`, `is "${text}", which is not true or false. Its default is used`);
  }
  for (const [name, isOn] of gates) {
    const isKnown = name === 'SpotToSpotConsolidation' || HARMLESS_GATES.includes(name);
    if (isOn && !isKnown) flags.warn(`feature gate ${name}`, 'is not modelled, and is left out');
  }
  return gates;
}

/** Mirrors pkg/operator/options/options.go. */
export function optionsOf(cluster: Cluster, warnings: Warnings): Options {
  const { flags: args, minor } = invocationOf(cluster, /karpenter/);
  const flags = new Flags('Karpenter', args, warnings);
  const options = {
    batchIdle: flags.duration('batch-idle-duration', 1000),
    batchMax: flags.duration('batch-max-duration', 10_000),
    ignoresPreferences: flags.oneOf('preference-policy', ['Respect', 'Ignore']) === 'Ignore',
    relaxesMinValues: flags.oneOf('min-values-policy', ['Strict', 'BestEffort']) === 'BestEffort',
    ignoresDevices: flags.boolean('ignore-dra-requests', true),
    spotToSpot: gatesOf(flags).get('SpotToSpotConsolidation') ?? false,
    isRecent: minor >= MODELLED_MINOR,
  };
  for (const [name, usual] of Object.entries(FIXED)) {
    if (flags.number(name, usual) !== usual) flags.warn(`--${name}`, `is not modelled, and is taken to be ${usual}`);
  }
  flags.warnOfUnread((name) => HARMLESS_FLAGS.test(name));
  return options;
}

import { formatTaint } from '../../kubernetes/taints.js';
import type { ClusterNode } from '../../model/node.js';
import { drainCommand, shellWord } from '../../simulation/kubectl/command.js';
import { type UpgradeOptions, WAITING_TAINT } from './rolling-upgrade.js';
import type { Step, WavePlan } from './waves.js';

const list = (nodes: readonly ClusterNode[]): string => nodes.map(({ name }) => shellWord(name)).join(' ');

export function taintCommand(nodes: readonly ClusterNode[]): string {
  return `kubectl taint nodes ${list(nodes)} ${formatTaint(WAITING_TAINT)}`;
}

export function waveCommands({ surge, steps }: WavePlan, options: UpgradeOptions): string[] {
  const nodes = steps.map(({ node }) => node);
  return [
    ...(surge.length > 0 ? [`# Add ${surge.length} node(s), and wait until they are Ready`] : []),
    ...(nodes.length > 1 ? [`kubectl cordon ${list(nodes)}`, '# Take these nodes side by side'] : []),
    ...steps.flatMap((step) => [drainCommand([step.node.name], options), ...afterDrain(step, options)]),
  ];
}

function afterDrain({ node, successor, uncordons }: Step, { taintWaitingNodes }: UpgradeOptions): string[] {
  const name = shellWord(node.name);
  if (successor !== node) {
    const rest = successor === null ? '' : ', add a new one, and wait until it is Ready';
    return [`kubectl delete node ${name}`, `# Shut down the machine of ${name}${rest}`];
  }
  return [
    `# Upgrade ${name}, and wait until it is Ready`,
    ...(taintWaitingNodes ? [`kubectl taint nodes ${name} ${formatTaint(WAITING_TAINT)}-`] : []),
    ...(uncordons ? [`kubectl uncordon ${name}`] : []),
  ];
}

import { orExit, say, subshell } from '../base/shell.js';
import type { DrainedNode } from '../contract/drain.js';
import type { UpgradeAnswer, UpgradeRequest, Wave } from '../contract/upgrade.js';
import type { Taint } from '../kubernetes/index.js';
import { formatTaint } from '../kubernetes/taints.js';
import { kubectl, kubectlDrain, refusalOf } from './kubectl.js';
import { type Lane, sideBySide } from './lanes.js';
import { awaitNewNodes, awaitReturn, joinFunctions, NOTE_OLD_NODES, returnFunctions, waitFunction } from './waits.js';

export const WAITING_TAINT: Taint = { key: 'upgrade-pending', effect: 'PreferNoSchedule' };

/** Numbers the spare nodes of an upgrade in place, whose real names the plan cannot know. */
const SPARE_LABEL = 'upgrade-spare';

/** For whoever pastes one wave's commands right after another's. */
export const AFTER_SUCCESS = `[ $? = 0 ] || { ${say('Not started, since the command before this one failed.')} >&2; exit 1; }`;

type PlannedWave = Omit<Wave, 'commands'>;

export interface UpgradePlan {
  readonly waves: readonly PlannedWave[];
  readonly nodes: readonly DrainedNode[];
  /** The nodes that someone had cordoned before the upgrade, and that stay so. */
  readonly cordoned: ReadonlySet<string>;
}

/** One script for the whole upgrade, and one for each wave that it reaches. */
export function upgradeCommands(plan: UpgradePlan, request: UpgradeRequest): Pick<UpgradeAnswer, 'command' | 'waves'> {
  const script = new UpgradeScript(plan, request);
  const refusal = refusalOf(script.nodes);
  if (refusal !== undefined) {
    return { command: refusal, waves: plan.waves.map((wave, i) => ({ ...wave, commands: i === 0 ? [refusal] : [] })) };
  }
  const reached = plan.waves.filter(({ startedAtSeconds }) => startedAtSeconds !== null);
  const bodies = reached.map((wave, i) => script.body(wave, i));
  return {
    command: subshell([...script.functionsFor(reached), ...bodies.flat()]).join('\n'),
    waves: plan.waves.map((wave, i) => {
      const [body, guard] = [bodies[i], i === 0 ? [] : [AFTER_SUCCESS]];
      return { ...wave, commands: body ? subshell([...guard, ...script.functionsFor([wave]), ...body]) : [] };
    }),
  };
}

class UpgradeScript {
  /** The nodes that are upgraded. Their names are checked before any line is written, and need no quotes. */
  readonly nodes: readonly string[];
  private readonly spares: readonly string[];
  private readonly drained: ReadonlySet<string>;
  private readonly isInPlace: boolean;

  constructor(
    private readonly plan: UpgradePlan,
    private readonly request: UpgradeRequest,
  ) {
    this.isInPlace = request.strategy === 'IN_PLACE';
    this.spares = this.isInPlace ? plan.waves.flatMap(({ addedNodes }) => addedNodes) : [];
    this.nodes = plan.waves.flatMap(({ nodes }) => nodes).filter((node) => !this.spares.includes(node));
    this.drained = new Set(plan.nodes.filter(({ outcome }) => outcome === 'COMPLETED').map(({ name }) => name));
  }

  functionsFor(waves: readonly PlannedWave[]): string[] {
    const { request } = this;
    return [
      ...waitFunction(request.nodeAwaySeconds),
      ...(this.isInPlace ? returnFunctions(request) : []),
      ...(waves.some(({ addedNodes }) => addedNodes.length > 0) ? joinFunctions(request) : []),
    ];
  }

  body({ nodes, addedNodes }: PlannedWave, index: number): string[] {
    const surge = Math.min(this.request.maxSurge, addedNodes.length);
    const stuck = nodes.filter((node) => !this.drained.has(node));
    const isShort = addedNodes.length > surge;
    return [
      say(`Wave ${index + 1} of ${this.plan.waves.length}`),
      ...(index === 0 && this.request.taintWaitingNodes ? [this.taint(this.nodes, '', '--overwrite')] : []),
      ...(addedNodes.length > 0 ? [NOTE_OLD_NODES] : []),
      ...(surge > 0 ? this.addSurge(surge) : []),
      ...(nodes.length > 1 ? this.cordon(nodes) : []),
      ...sideBySide(nodes.map((node, i) => this.lane(node, i >= surge))),
      ...(stuck.length > 0
        ? [`${say(`The plan stops here: it cannot drain ${stuck.join(', ')}.`)} >&2`, 'exit 1']
        : []),
      ...(stuck.length === 0 && isShort ? [awaitNewNodes(addedNodes.length)] : []),
    ];
  }

  private addSurge(count: number): string[] {
    const join = [say(`Add ${count} node(s) now. This goes on when they are Ready.`), awaitNewNodes(count)];
    if (!this.isInPlace) return join;
    const label = kubectl(this.request, 'label', 'node');
    return [
      // An upgrade that was broken off may have left the label on a node that is no spare of this one.
      this.run('label', 'nodes', '-l', SPARE_LABEL, `${SPARE_LABEL}-`),
      ...join,
      orExit('spares=$(new_nodes)'),
      ...this.spares.map((_, i) => orExit(`${label} "$(echo "$spares" | sed -n ${i + 1}p)" ${SPARE_LABEL}=${i + 1}`)),
    ];
  }

  /** All are cordoned first, or the pods of one would land on the next. */
  private cordon(nodes: readonly string[]): string[] {
    const areSpares = nodes.every((node) => this.spares.includes(node));
    return [this.run('cordon', ...(areSpares ? ['-l', SPARE_LABEL] : nodes))];
  }

  private lane(node: string, needsSuccessor: boolean): Lane {
    const spare = this.spares.indexOf(node) + 1;
    const target = spare > 0 ? ['-l', `${SPARE_LABEL}=${spare}`] : [node];
    const drain = kubectlDrain(target, this.request);
    if (!this.drained.has(node)) return { drain, after: [] };
    if (this.isInPlace && spare === 0) return { drain, after: this.bringBack(node) };
    const machine = spare > 0 ? 'that spare node' : node;
    const rest = needsSuccessor && spare === 0 ? ', and add a new node. This goes on when it is Ready' : '';
    return { drain, after: [this.run('delete', 'node', ...target), say(`Shut down ${machine} now${rest}.`)] };
  }

  private bringBack(node: string): string[] {
    return [
      ...awaitReturn(node, this.request),
      ...(this.request.taintWaitingNodes ? [this.taint([node], '-')] : []),
      ...(this.plan.cordoned.has(node) ? [] : [this.run('uncordon', node)]),
    ];
  }

  private taint(nodes: readonly string[], suffix: '' | '-', ...flags: readonly string[]): string {
    return this.run('taint', 'nodes', ...nodes, formatTaint(WAITING_TAINT) + suffix, ...flags);
  }

  private run(...words: readonly string[]): string {
    return orExit(kubectl(this.request, ...words));
  }
}

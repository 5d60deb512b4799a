import { orExit, say, subshell } from '../base/shell.js';
import type { MigrateRequest, MigrationOption } from '../contract/migrate.js';
import { kubectl, kubectlDrain, refusalOf } from './kubectl.js';
import { sideBySide } from './lanes.js';
import { AFTER_SUCCESS } from './upgrade.js';
import { awaitNewNodes, joinFunctions, NOTE_OLD_NODES, waitFunction } from './waits.js';

type Plan = Pick<MigrationOption, 'instanceType' | 'nodes' | 'zones' | 'waves'>;

/** For a plan that works. The first wave waits for the new nodes, and cordons all the old ones. */
export function migrationCommands(plan: Plan, request: MigrateRequest): Pick<MigrationOption, 'command' | 'waves'> {
  const old = plan.waves.flatMap(({ nodes }) => nodes);
  const refusal = refusalOf(old);
  if (refusal !== undefined) return { command: refusal, waves: plan.waves };

  const places = plan.zones.map(({ zone, nodes }) => `${nodes} in ${zone ?? 'any zone'}`).join(', ');
  const order = `Add ${plan.nodes} node(s) of ${plan.instanceType} now, with the old labels and taints: ${places}.`;
  const opening = [
    ...waitFunction(0),
    ...joinFunctions(request),
    NOTE_OLD_NODES,
    say(`${order.replace(/[^\w .,:()-]/g, '?')} This goes on when they are Ready.`),
    awaitNewNodes(plan.nodes),
    orExit(kubectl(request, 'cordon', ...old)),
  ];
  const bodies = plan.waves.map(({ nodes }, i) => [
    ...(i === 0 ? opening : []),
    say(`Wave ${i + 1} of ${plan.waves.length}`),
    ...sideBySide(
      nodes.map((node) => ({
        drain: kubectlDrain([node], request),
        after: [orExit(kubectl(request, 'delete', 'node', node)), say(`Shut down ${node} now.`)],
      })),
    ),
  ]);
  return {
    command: subshell(bodies.flat()).join('\n'),
    waves: plan.waves.map((wave, i) => ({
      ...wave,
      commands: subshell([...(i === 0 ? [] : [AFTER_SUCCESS]), ...(bodies[i] ?? [])]),
    })),
  };
}

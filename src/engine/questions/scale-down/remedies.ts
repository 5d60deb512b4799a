import { countOf } from '../../base/collections.js';
import type { Fix } from '../../contract/common.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import { boundsOf } from '../../model/replica-bounds.js';
import { describeWorkload } from '../../model/workload.js';
import { replicasOf } from '../../simulation/apply-workload.js';
import type { Fate } from '../../simulation/scaling/autoscaler.js';
import type { Session } from '../../simulation/session.js';
import { scalesByHand } from '../changes.js';
import { looserBudgets, moreReplicas, narrowerBudgets } from '../drain/budget-remedies.js';
import { changing, together } from '../fixes/fix.js';
import { isOnlyCordoned, uncordoning } from '../fixes/nodes.js';

const MOST_UNCORDONED = 2;
/** A service with one replica is down whenever its pod moves. */
const FEWEST_REPLICAS = 2;

/** What might let a node go, the least drastic first. None of it has been tried. */
export function remediesOf(session: Session, { remedies = [], held, stranded }: Fate): Fix[] {
  const { cluster } = session;
  if (stranded) return [...remedies, ...openingNodes(session, stranded), ...fewerReplicas(cluster, stranded)];
  if (held === undefined) return [...remedies];
  const narrower = narrowerBudgets(cluster, held.pod);
  if (narrower.length > 0) return [...remedies, together(narrower)];
  return [...remedies, ...looserBudgets(cluster, held.budget, 1), ...moreReplicas(cluster, held.budget, held.pod)];
}

function openingNodes({ cluster, scheduler }: Session, pod: Pod): Fix[] {
  const closed = cluster.nodes.all.filter((node) => node.cordoned && node !== pod.node);
  const takers = closed.filter((node) => isOnlyCordoned(scheduler.cycleFor(pod), node));
  return takers.slice(0, MOST_UNCORDONED).map(({ name }) => uncordoning([name]));
}

/** Without as many replicas as the node holds. It is the controller that chooses which of them go. */
function fewerReplicas(cluster: Cluster, { workload, node }: Pod): Fix[] {
  if (!scalesByHand(workload) || workload.type.runsToCompletion || boundsOf(cluster, workload.ref)) return [];
  const before = replicasOf(workload);
  const replicas = before - countOf(node?.pods ?? [], (pod) => pod.workload === workload);
  if (replicas < FEWEST_REPLICAS || replicas === before) return [];
  const name = describeWorkload(workload.ref);
  const description = `Scale ${name} from ${before} to ${replicas} replicas, if it can spare them.`;
  return [changing(description, { scale: { workload: workload.ref, replicas } })];
}

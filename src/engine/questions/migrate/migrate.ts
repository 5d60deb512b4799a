import { compareText, countOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { migrationCommands } from '../../commands/migration.js';
import type { MigrateAnswer, MigrateRequest, MigrationOption } from '../../contract/migrate.js';
import type { AssumedTiming } from '../../contract/question.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { byWorkload, workloadKey } from '../../model/workload.js';
import { catalogueOf, instanceTypeOf, modelOf, type Price, sourcesOf, totalOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { type Diagnosis, diagnose } from '../drain/fixes.js';
import { disruptedPods } from '../drain/recovery.js';
import { currentObject } from '../new-nodes.js';
import type { Question } from '../question.js';
import { reportWaves } from '../upgrade/report.js';
import { withCheckedFixes } from './fixes.js';
import { largestPodsFirst, layoutOf, sumOf } from './layout.js';
import { pinnedPodsOn, warnOfTiesToPool } from './pins.js';
import { changesFor, membersOf, type Move, type MoveRun, shortfallOf, simulateMove } from './simulate-move.js';
import { type Sizing, sizingOf } from './sizing.js';

/** What does it take to move this pool to each of these types? */
export const migrate: Question<MigrateRequest, MigrateAnswer> = (session, request) => {
  const { cluster, host } = session;
  const members = nodesOfPool(cluster, request);
  settlePendingPods(session);
  const old = largestPodsFirst(cluster, members);
  warnOfTiesToPool(session, request.pool, old);
  // The new nodes stand beside the old pool, so its maximum does not bind them.
  const nodePools = cluster.settings.nodePools?.map((it) =>
    it.name === request.pool ? { ...it, maxNodes: undefined } : it,
  );
  if (nodePools) cluster.journal.set(cluster, 'settings', { ...cluster.settings, nodePools });

  const prices = pricesOf(cluster, old);
  const hourlyCostBefore = totalOf(prices);
  const timing = new Map<string, AssumedTiming>();
  const diagnoses = new Map<string, Diagnosis>();
  const types = [...new Set(request.instanceTypes)];
  const options = types.map((instanceType, i) => {
    host.progress(i, types.length);
    const move = { request, instanceType, old };
    const sizing = sizingOf(session, move);
    return session.trial((trial) => {
      const run = simulateMove(trial, move, sizing.counts);
      const option = optionOf(trial, move, sizing, run);
      if (option.blockers.length > 0) diagnoses.set(instanceType, diagnose(run, {}));
      prices.push(...pricesOf(cluster, run.added));
      for (const it of trial.timing.report()) timing.set(workloadKey(it.workload), it);
      // What is in doubt for one type is told with that type.
      session.warnings.merge(trial.warnings.list().filter(({ code }) => code !== 'PLATFORM_UNTRIED'));
      return option;
    });
  });
  const instanceTypes = [...new Set(old.flatMap(({ object }) => instanceTypeOf(object) ?? []))].sort();
  return {
    pool: request.pool,
    current: { instanceTypes, ...layoutOf(cluster, old) },
    hourlyCostBefore,
    options: withCheckedFixes(session, request, options.sort(bestFirst), diagnoses),
    pinnedPods: pinnedPodsOn(cluster, members),
    priceSources: sourcesOf(prices),
    timing: [...timing.values()].sort((a, b) => byWorkload(a.workload, b.workload)),
  };
};

/** It also refuses an unknown pool or type, before any work is done. */
function nodesOfPool(cluster: Cluster, { pool, instanceTypes }: MigrateRequest): ClusterNode[] {
  const objects = cluster.nodes.all.map((node) => currentObject(cluster, node));
  for (const [i, instanceType] of instanceTypes.entries()) {
    try {
      modelOf({ pool, instanceType }, objects, cluster);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const located = error.errors.map((it) => (it.path === 'pool' ? it : { ...it, path: `instanceTypes[${i}]` }));
      throw new InputError(error.code, located);
    }
  }
  const members = membersOf(cluster, pool);
  if (members.length === 0) throw InputError.at('INVALID_REQUEST', 'pool', `The pool "${pool}" has no nodes to move`);
  return members;
}

function pricesOf(cluster: Cluster, nodes: readonly ClusterNode[]): (Price | null)[] {
  return nodes.map(({ labels }) => catalogueOf(cluster).priceOf(labels));
}

function optionOf({ cluster }: Session, move: Move, { counts, floor }: Sizing, run: MoveRun): MigrationOption {
  const { request, instanceType, old } = move;
  const { simulation, added } = run;
  const report = reportWaves(run);
  const { outcome, durationSeconds, blockers, strandedPods, lostPods, lostEmptyDirs, workloads } = report;
  const wanted = sumOf([...counts.values()], (count) => count);
  const works = added.length === wanted && shortfallOf(run, move) === 0;
  const stranded = report.pods.find(({ replacement }) => replacement?.message);
  const failure =
    added.length < wanted
      ? `The address ranges have room for only ${added.length} of ${wanted} new node(s) beside the old ones`
      : (blockers[0]?.message ??
        (stranded
          ? `${stranded.pod} is not replaced: ${stranded.replacement?.message ?? ''}`
          : 'A preempted pod does not come back'));
  const untried = simulation.session.warnings.list().find(({ code }) => code === 'PLATFORM_UNTRIED');
  const homes = disruptedPods(simulation).flatMap((pod) => simulation.recorder.successorOf(pod)?.node ?? []);
  const isNew = new Set(added);
  const waves = report.waves.map((wave, i) =>
    i === 0 ? { ...wave, addedNodes: added.map(({ name }) => name) } : wave,
  );
  const plan = { instanceType, ...layoutOf(cluster, added), waves };
  return {
    ...plan,
    ...(works ? migrationCommands(plan, request) : { command: '' }),
    nodesByTotals: sumOf([...floor.values()], (count) => count),
    works,
    message: works ? null : failure,
    doubt: untried ? `${untried.subject ?? ''}: ${untried.message}` : null,
    hourlyCostDuring: totalOf(pricesOf(cluster, [...old, ...added])),
    hourlyCostAfter: added.length === 0 ? null : totalOf(pricesOf(cluster, added)),
    changes: changesFor(move, counts),
    outcome,
    durationSeconds,
    blockers,
    strandedPods,
    lostPods,
    lostEmptyDirs,
    podsElsewhere: countOf(homes, (node) => !isNew.has(node)),
    workloads,
  };
}

function bestFirst(a: MigrationOption, b: MigrationOption): number {
  const [first, second] = [a.hourlyCostAfter ?? Infinity, b.hourlyCostAfter ?? Infinity];
  return (
    Number(b.works) - Number(a.works) ||
    Number(a.doubt !== null) - Number(b.doubt !== null) ||
    (first === second ? 0 : first - second) ||
    a.nodes - b.nodes ||
    compareText(a.instanceType, b.instanceType)
  );
}

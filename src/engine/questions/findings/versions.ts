import { firstBy } from '../../base/collections.js';
import type { Severity } from '../../contract/common.js';
import type { Cluster } from '../../model/cluster.js';
import { requiredFeatures } from '../../model/declared-features.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { isExtendedResource } from '../../model/requests.js';
import { type ModelledVersion, modelledVersion, NEWEST_MINOR } from '../../model/versions.js';
import type { Workload } from '../../model/workload.js';
import { Scheduler } from '../../scheduler/scheduler.js';
import { buildPod } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import { aboutWorkload, type Audit, type Observation } from './audit.js';
import { DIFFERENCES } from './version-differences.js';

const CODE = 'DIFFERS_BY_VERSION';
const MOST_PLACED = 500;

type Pair<T> = readonly [now: T, then: T];

interface Comparison {
  readonly versions: Pair<ModelledVersion>;
  /** The question names the other version. If not, it is the next one, and only what is cheap is looked at. */
  readonly isAsked: boolean;
}

function comparisonOf({ version, ownVersion, askedVersion, settings }: Cluster): Comparison | null {
  const isAsked = askedVersion !== null;
  if (!isAsked && (!version.exact || version.minor === NEWEST_MINOR)) return null;
  const other = isAsked ? version : modelledVersion(`v1.${version.minor + 1}`, settings.featureGates);
  return JSON.stringify(ownVersion.rules) === JSON.stringify(other.rules)
    ? null
    : { versions: [ownVersion, other], isAsked };
}

function observe(
  { versions, isAsked }: Comparison,
  workload: Workload,
  words: Pair<string>,
  weight: Severity,
): Observation {
  const [now, then] = versions;
  const name = now.name === then.name ? 'the patch release that was asked about' : then.name;
  return {
    code: CODE,
    // An upgrade that nobody has asked about is no fault of the cluster.
    severity: isAsked ? weight : 'INFO',
    ...aboutWorkload(workload),
    message: `Under ${name}, ${words[1]}. Today, under ${now.name}, ${words[0]}.`,
  };
}

/** Whether some release has a filter of its own for such a pod. */
function mayBeFilteredOtherwise({ shape, claims, bound }: Pod, requiresDrivers: boolean): boolean {
  return (
    requiredFeatures(shape.spec).length > 0 ||
    Boolean(shape.spec.resourceClaims?.length) ||
    (requiresDrivers && claims.length > 0) ||
    (!bound && shape.demands.some(({ name }) => isExtendedResource(name)))
  );
}

/** Takes the pod away, and gives one like it to each release's scheduler. Null where they do the same. */
function placements(
  session: Session,
  schedulers: Pair<Scheduler>,
  old: Pod,
): { words: Pair<string>; weight: Severity } | null {
  return session.trial((trial) => {
    trial.scheduler.remove(old);
    const pod = buildPod(trial, { controller: old.controller, name: old.name, source: old });
    if (typeof pod === 'string') return null;
    pod.pinnedTo = old.pinnedTo;
    const [now, then] = schedulers.map((scheduler) => scheduler.choose(pod));
    if (now === then) return null;
    const subject = old.bound ? `a replacement for ${old.id}` : old.id;
    const [before = '', after = ''] = [now?.name, then?.name].map((name, i) =>
      name ? `goes to ${name}` : `finds no free node (${schedulers[i]?.explain(pod) ?? ''})`,
    );
    return { words: [`it ${before}`, `${subject} ${after}`], weight: !then ? 'ERROR' : now ? 'INFO' : 'WARNING' };
  });
}

function placementDifferences(session: Session, comparison: Comparison, pods: readonly Pod[]): Observation[] {
  const { cluster, options, host, warnings } = session;
  const requiresDrivers = cluster.objects.list('CSIDriver').some(({ spec }) => spec?.preventPodSchedulingIfMissing);
  const likely = new Set(pods.filter((pod) => mayBeFilteredOtherwise(pod, requiresDrivers)));
  const probes = [...(comparison.isAsked ? new Set([...likely, ...pods]) : likely)];
  if (probes.length === 0) return [];
  if (probes.length > MOST_PLACED) {
    const message = `Placements were compared for ${MOST_PLACED} of ${probes.length} workloads. Ask for one namespace at a time.`;
    warnings.add('FINDINGS_INCOMPLETE', CODE, message, comparison.isAsked ? 'WARNING' : 'INFO');
  }
  const schedulerUnder = (version: ModelledVersion): Scheduler => new Scheduler(cluster.seenUnder(version), options);
  const schedulers = [schedulerUnder(comparison.versions[0]), schedulerUnder(comparison.versions[1])] as const;
  return probes.slice(0, MOST_PLACED).flatMap((pod) => {
    host.checkpoint();
    const found = placements(session, schedulers, pod);
    const isWorthSaying = found !== null && (comparison.isAsked || found.weight !== 'INFO');
    return isWorthSaying ? observe(comparison, pod.workload, found.words, found.weight) : [];
  });
}

/** What an upgrade of the control plane would change for each workload. The nodes stay as they are. */
export const versionDifferences: Audit = (session, { workloads }) => {
  const { cluster, scheduler } = session;
  const comparison = comparisonOf(cluster);
  if (comparison === null) return [];
  const [now, then] = comparison.versions;
  const waitingFirst = (a: Pod, b: Pod): number => Number(a.bound) - Number(b.bound) || byPodId(a, b);
  const samples = workloads.flatMap(
    ({ pods }) =>
      firstBy(
        pods.filter(({ active }) => active),
        waitingFirst,
      ) ?? [],
  );

  const ofSpecs = samples.flatMap(({ workload, shape }) =>
    DIFFERENCES.flatMap((difference) => {
      const under = difference({ cluster, workload, shape });
      const words = under && ([under(now.rules), under(then.rules)] as const);
      return words && words[0] !== words[1] ? observe(comparison, workload, words, 'WARNING') : [];
    }),
  );
  const scheduled = samples.filter((pod) => (!pod.bound || pod.controller.replacesPods) && scheduler.serves(pod.shape));
  return [...ofSpecs, ...placementDifferences(session, comparison, scheduled)];
};

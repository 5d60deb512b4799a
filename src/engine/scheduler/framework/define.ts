// A plugin declares what it reads, and is handed only that.
//
// A local plugin judges each node by itself. Its first stage boils the pod down to plain data, and its second gets only
// that data, whose JSON is therefore a complete cache key. For db-0 and db-1, whose claims differ in name and whose
// disks are both in zone a, VolumeZone's data is [{ key: zone, values: ['a'] }], and so the two share a ranking.
//
// A wide plugin looks across nodes. It has no key, and says which tallies or nodes its result depends on.
import type { ClusterNode } from '../../model/node.js';
import type { StoredKind } from '../../model/object-store.js';
import type { PodInputName, PodView } from '../../model/pod-inputs.js';
import type { PluginArguments } from './arguments.js';
import { type ClusterInputName, type ClusterView, Inputs, type LocalInputName, type Reads } from './inputs.js';
import {
  type AbsoluteScore,
  type Filter,
  type NodeCheck,
  PodRejection,
  type QueueingHint,
  type RelativeScore,
  type Reservation,
  ScoreError,
  type Scorer,
  SKIP,
} from './plugin.js';

/** `T`, if JSON loses nothing of it. A Map, a function or a bigint anywhere inside does not fit. */
type Plain<T> = T extends string | number | boolean | null | undefined
  ? T
  : T extends bigint | ((...parameters: never[]) => unknown)
    ? never
    : { readonly [Key in keyof T]: Plain<T[Key]> };
/** A second stage can use its state only if the key holds all of it. */
type Keyed<State> = [State] extends [Plain<State>] ? State : unknown;

interface Declared<P extends PodInputName, C extends ClusterInputName, K extends StoredKind> {
  readonly name: string;
  readonly reads: Reads<P, C, K>;
}

type Stage<P extends PodInputName, C extends ClusterInputName, K extends StoredKind, Result> = (
  pod: PodView<NoInfer<P>>,
  cluster: ClusterView<NoInfer<C>, NoInfer<K>>,
) => Result | typeof SKIP;

interface FilterExtras<P extends PodInputName> {
  /** EventsToRegister and its queueing hints; null where no event can help this pod. */
  readonly wakesOn?: (
    pod: PodView<Exclude<NoInfer<P>, 'ownerSelector'>>,
    args: PluginArguments,
  ) => readonly QueueingHint[] | null;
  readonly reservation?: Reservation;
}

interface LocalCheck<Pod> extends Pick<NodeCheck, 'status' | 'messages' | 'error' | 'aborts'> {
  /** Details are never cached, so they alone may name what the state leaves out. */
  readonly detail: (node: ClusterNode, message: string, pod: Pod) => string;
}

interface LocalFilter<P extends PodInputName, C extends ClusterInputName, K extends StoredKind, State>
  extends Declared<P, C, K>, FilterExtras<P> {
  readonly preFilter: Stage<P, C, K, State | PodRejection>;
  /** PreFilterResult: the few nodes outside which `filter` is sure to fail, by name. They are judged without a ranking. */
  readonly narrow?: (state: Keyed<NoInfer<State>>, cluster: ClusterView<NoInfer<C>, NoInfer<K>>) => NodeCheck['only'];
  readonly filter: (
    state: Keyed<NoInfer<State>>,
    cluster: ClusterView<NoInfer<C> & LocalInputName, NoInfer<K>>,
  ) => LocalCheck<PodView<NoInfer<P>>>;
}

interface WideFilter<P extends PodInputName, C extends ClusterInputName, K extends StoredKind>
  extends Declared<P, C, K>, FilterExtras<P> {
  readonly filter: Stage<P, C, K, Omit<NodeCheck, 'key'> | PodRejection>;
}

interface LocalScorer<P extends PodInputName, C extends ClusterInputName, K extends StoredKind, State> extends Declared<
  P,
  C,
  K
> {
  readonly defaultWeight: number;
  readonly preScore: Stage<P, C, K, State | ScoreError>;
  readonly score: (
    state: Keyed<NoInfer<State>>,
    cluster: ClusterView<NoInfer<C> & LocalInputName, NoInfer<K>>,
  ) => AbsoluteScore['score'] | Required<Pick<RelativeScore, 'raw' | 'scoreAll'>>;
}

interface WideScorer<P extends PodInputName, C extends ClusterInputName, K extends StoredKind> extends Declared<
  P,
  C,
  K
> {
  readonly defaultWeight: number;
  readonly score: Stage<P, C, K, Pick<RelativeScore, 'tallies' | 'scoreAll'>>;
}

/** Its key is spelt out on first use: many cycles judge only a few nodes, and need no ranking. */
class KeyedCheck<Pod> implements NodeCheck {
  readonly status: NodeCheck['status'];
  readonly messages: NodeCheck['messages'];
  readonly error: NodeCheck['error'];
  readonly aborts: NodeCheck['aborts'];
  private spelt: string | undefined;

  constructor(
    private readonly check: LocalCheck<Pod>,
    private readonly pod: Pod,
    private readonly state: unknown,
    private readonly version: number,
    readonly only: NodeCheck['only'],
  ) {
    ({ status: this.status, messages: this.messages, error: this.error, aborts: this.aborts } = check);
  }

  get key(): string {
    return (this.spelt ??= `${this.version} ${JSON.stringify(this.state)}`);
  }

  detail(node: ClusterNode, message: string): string {
    return this.check.detail(node, message, this.pod);
  }
}

function filterOf<P extends PodInputName, C extends ClusterInputName, K extends StoredKind>(
  { name, wakesOn, reservation }: Declared<P, C, K> & FilterExtras<P>,
  inputs: Inputs<P, C, K>,
  prepare: Filter['prepare'],
): Filter {
  return {
    name,
    perPod: inputs.areOwn || reservation !== undefined,
    reservation,
    localInputsOf: undefined,
    prepare,
    version: (cluster) => inputs.version(cluster),
    hintFor: (pod, args) => wakesOn?.(inputs.ofPod(pod), args) ?? null,
  };
}

function scorerOf<P extends PodInputName, C extends ClusterInputName, K extends StoredKind>(
  { name, defaultWeight }: Pick<Scorer, 'name' | 'defaultWeight'>,
  inputs: Inputs<P, C, K>,
  prepare: Scorer['prepare'],
): Scorer {
  return { name, defaultWeight, perPod: inputs.areOwn, prepare, version: (cluster) => inputs.version(cluster) };
}

export function localFilter<
  State,
  P extends PodInputName,
  C extends ClusterInputName = never,
  K extends StoredKind = never,
>(plugin: LocalFilter<P, C, K, State>): Filter {
  const inputs = new Inputs<P, C, K>(plugin.reads);
  const filter = filterOf<P, C, K>(plugin, inputs, (pod, cluster, args) => {
    const [podView, clusterView] = [inputs.ofPod(pod), inputs.ofCluster(cluster, args)];
    const state = plugin.preFilter(podView, clusterView);
    if (state === SKIP) return SKIP;
    if (state instanceof PodRejection) return state;
    const check = plugin.filter(state as Keyed<State>, inputs.localTo(cluster, args));
    const only = plugin.narrow?.(state as Keyed<State>, clusterView);
    return new KeyedCheck(check, podView, state, inputs.localVersion(cluster), only);
  });
  const isShared = !filter.perPod && inputs.areLocal;
  return { ...filter, localInputsOf: isShared ? (pod): object => inputs.ofPod(pod) : undefined };
}

export function wideFilter<P extends PodInputName, C extends ClusterInputName = never, K extends StoredKind = never>(
  plugin: WideFilter<P, C, K>,
): Filter {
  const inputs = new Inputs(plugin.reads);
  const filter = filterOf(plugin, inputs, (pod, cluster, args) => {
    const check = plugin.filter(inputs.ofPod(pod), inputs.ofCluster(cluster, args));
    if (filter.perPod && check && 'tallies' in check)
      throw new Error(`${plugin.name}: tallies serve all pods of a shape`);
    return check;
  });
  return filter;
}

export function localScorer<
  State,
  P extends PodInputName,
  C extends ClusterInputName = never,
  K extends StoredKind = never,
>(plugin: LocalScorer<P, C, K, State>): Scorer {
  const inputs = new Inputs<P, C, K>(plugin.reads);
  return scorerOf(plugin, inputs, (pod, cluster, args) => {
    const state = plugin.preScore(inputs.ofPod(pod), inputs.ofCluster(cluster, args));
    if (state === SKIP) return SKIP;
    if (state instanceof ScoreError) return state;
    const key = `${inputs.localVersion(cluster)} ${JSON.stringify(state)}`;
    const score = plugin.score(state as Keyed<State>, inputs.localTo(cluster, args));
    return typeof score === 'function' ? { key, score } : { key, raw: score.raw, scoreAll: score.scoreAll };
  });
}

export function wideScorer<P extends PodInputName, C extends ClusterInputName = never, K extends StoredKind = never>(
  plugin: WideScorer<P, C, K>,
): Scorer {
  const inputs = new Inputs(plugin.reads);
  if (inputs.areOwn) throw new Error(`${plugin.name}: a score is prepared once for all pods of a shape`);
  return scorerOf(plugin, inputs, (pod, cluster, args) =>
    plugin.score(inputs.ofPod(pod), inputs.ofCluster(cluster, args)),
  );
}

import { countOf, firstBy, getOrCreate, groupBy } from '../../base/collections.js';
import { echoes, isOff, isSwitch, namespaceMarks } from './marks.js';
import { newestFirst, podsOf, type Witness } from './witness.js';

/** Whether something that admission did to other pods is done to a new one. */
export interface Judgement {
  readonly strikes: boolean;
  /** Whom the rule is taken to hold for, such as `in its namespace`. */
  readonly reach: string;
  readonly shown: readonly Witness[];
  /** Why the judgement may be wrong; null where the evidence agrees. */
  readonly doubt: string | null;
}

/** Webhooks are commonly told to leave these alone. */
const SYSTEM_NAMESPACE = /^(kube|openshift)-/;

/** The witnesses for and against one change, and how far it reaches beyond their namespaces. */
export class Reach {
  private readonly shownBy: ReadonlyMap<string, readonly Witness[]>;
  private readonly lackedBy = new Map<string, readonly Witness[]>();
  private isEverywhere: boolean | undefined;

  /** `lacks` holds for a witness that could have shown the change, and does not. */
  constructor(
    private readonly subject: string,
    readonly shown: readonly Witness[],
    private readonly namespaces: ReadonlyMap<string, readonly Witness[]>,
    private readonly lacks: (witness: Witness) => boolean,
  ) {
    this.shownBy = groupBy(shown, ({ home }) => home.name);
  }

  get homes(): string[] {
    return [...this.shownBy.keys()];
  }

  shownIn(namespace: string): readonly Witness[] {
    return this.shownBy.get(namespace) ?? [];
  }

  /** Newest first. */
  lackingIn(namespace: string): readonly Witness[] {
    return getOrCreate(this.lackedBy, namespace, () =>
      (this.namespaces.get(namespace) ?? []).filter(this.lacks).sort(newestFirst),
    );
  }

  /**
   * By a namespace's labels. A label explains the change if the namespaces that have it show the change and others do
   * not contradict that. Where several do, a switch or one that the change echoes is the likelier:
   *
   *     shop {team=a, istio-injection=enabled} has a sidecar
   *     so {istio-injection=enabled} gets it, and {team=a} does not
   */
  byNamespaceMarks(marks: readonly string[]): Judgement | null {
    if (marks.some((mark) => isSwitch(mark) && isOff(mark))) return null;
    const candidates = [...this.shownBy.values()].flatMap((shown) => {
      const own = namespaceMarks(shown[0]?.home.object);
      if (!own.some((mark) => marks.includes(mark))) return [];
      const explaining = own.filter((mark) => this.explains(mark));
      const likely = explaining.filter((mark) => isSwitch(mark) || echoes(mark, this.subject));
      const suspects = likely.length > 0 ? likely : explaining;
      const shared = suspects.filter((mark) => marks.includes(mark));
      const missing = likely.length > 0 ? [] : suspects.filter((mark) => !marks.includes(mark));
      return shared.length > 0 ? { shown, shared, missing } : [];
    });
    const best = firstBy(candidates, (a, b) => a.missing.length - b.missing.length);
    if (best === undefined) return null;
    const isSure =
      best.missing.length === 0 || countOf(candidates, (it) => it.shared.join() === best.shared.join()) > 1;
    return {
      strikes: true,
      reach: `in a namespace with ${best.shared.join(', ')}`,
      shown: best.shown,
      doubt: isSure ? null : `the rule may go by ${best.missing.join(', ')}, which this namespace lacks`,
    };
  }

  /** A rule that no namespace escapes, where there are at least two to show that. */
  byCluster(): Judgement | null {
    this.isEverywhere ??=
      this.shownBy.size > 1 &&
      [...this.namespaces.keys()].every((name) => SYSTEM_NAMESPACE.test(name) || this.lackingIn(name).length === 0);
    return this.isEverywhere ? { strikes: true, reach: 'in every namespace', shown: this.shown, doubt: null } : null;
  }

  /** For a pod that lacks the change: whether only newer pods have it, as they would if the rule is new. */
  sinceThen(own: Witness): Judgement | null {
    const shown = this.shownIn(own.home.name);
    if (shown.length === 0) return null;
    const lastWithout = Math.max(own.pod.createdAt, this.lackingIn(own.home.name)[0]?.pod.createdAt ?? 0);
    if (!shown.every(({ pod }) => pod.createdAt > lastWithout)) return null;
    const doubt = `${podsOf([own])} lacks it, perhaps only because it is older`;
    return { strikes: false, reach: 'in its namespace', shown, doubt };
  }

  /** A switch holds even where a namespace's pods are older than it. */
  private explains(mark: string): boolean {
    if (isSwitch(mark)) return true;
    return [...this.namespaces].every(
      ([name, [first]]) =>
        !namespaceMarks(first?.home.object).includes(mark) ||
        this.lackingIn(name).length <= this.shownIn(name).length / 2,
    );
  }
}

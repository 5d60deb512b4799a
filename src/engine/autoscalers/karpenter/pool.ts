import { parseGoDuration } from '../../base/go-duration.js';
import { parseQuantity } from '../../base/quantity.js';
import type { KarpenterNodePool, NodeClaimSpec } from '../../kubernetes/custom/karpenter.js';
import type { Condition, Labels, Taint } from '../../kubernetes/index.js';
import { toUnits } from '../../model/requests.js';
import type { Warnings } from '../../model/warnings.js';
import { Budget } from './budgets.js';
import { INITIALIZED, POOL, REGISTERED } from './labels.js';
import { faultOf } from './requirement.js';
import { type Requirements, requirementsOf } from './requirements.js';

const POLICIES = ['WhenEmptyOrUnderutilized', 'WhenEmpty', 'Balanced'] as const;
const DEFAULT_EXPIRY = '720h';

export function conditionOf(
  { status }: { readonly status?: { readonly conditions?: readonly Condition[] } },
  type: string,
): Condition | undefined {
  return status?.conditions?.find((condition) => condition.type === type);
}

/** In milliseconds; Infinity for `Never`, and null for what is no duration. */
export function parseLifetime(text: string): number | null {
  return text === 'Never' ? Infinity : parseGoDuration(text);
}

/** A NodePool with its defaults. Times are in milliseconds. Mirrors pkg/apis/v1/nodepool.go. */
export class Pool {
  readonly name: string;
  readonly template: NodeClaimSpec;
  /** The labels that all its nodes get. */
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly requirements: Requirements;
  /** In the scheduler's units. */
  readonly limits: ReadonlyMap<string, number>;
  readonly policy: (typeof POLICIES)[number];
  readonly consolidateAfter: number;
  readonly expireAfter: number;
  readonly budgets: readonly Budget[];
  /** It keeps a fixed number of nodes, which no pod adds to and no consolidation takes from. */
  readonly isStatic: boolean;
  /** Whether it has nothing that cannot be understood, and that bears on which nodes it launches. */
  isSound = true;

  constructor(
    readonly object: KarpenterNodePool,
    private readonly warnings: Warnings,
  ) {
    const { template, disruption = {}, replicas } = object.spec;
    this.name = object.metadata.name;
    this.template = template?.spec ?? {};
    this.taints = this.template.taints ?? [];
    this.isStatic = replicas !== undefined;
    const { group, kind, name } = this.template.nodeClassRef ?? {};
    const ofClass = group && kind && name ? { [`${group}/${kind.toLowerCase()}`]: name } : {};
    this.labels = {
      ...template?.metadata?.labels,
      ...ofClass,
      [POOL]: this.name,
      [REGISTERED]: 'true',
      [INITIALIZED]: 'true',
    };

    const expressions = (this.template.requirements ?? []).filter((it) => this.isUnderstood(faultOf(it)));
    this.requirements = requirementsOf(this.labels, expressions);
    this.limits = this.readLimits();
    this.isUnderstood(template?.spec === undefined ? 'it has no spec.template.spec' : null);

    const given = disruption.consolidationPolicy?.replace(/^WhenUnderutilized$/, POLICIES[0]) ?? POLICIES[0];
    const policy = POLICIES.find((known) => known === given);
    if (policy === undefined) this.warn(`"${given}" is not a consolidationPolicy`, 'None of its nodes is consolidated');
    this.policy = policy ?? 'WhenEmpty';
    this.consolidateAfter = policy ? this.lifetime('consolidateAfter', disruption.consolidateAfter ?? '0s') : Infinity;
    this.expireAfter = this.lifetime(
      'expireAfter',
      this.template.expireAfter ?? disruption.expireAfter ?? DEFAULT_EXPIRY,
    );
    this.budgets = (disruption.budgets ?? [{}]).map((spec) => new Budget(spec));
    for (const { fault } of this.budgets) if (fault) this.warn(`in a budget, ${fault}`, 'It allows no disruption');
  }

  /** Whether a pod can bring about a node of it. One that has only just been applied has no conditions yet. */
  get launches(): boolean {
    const isReady = (conditionOf(this.object, 'Ready')?.status ?? 'True') === 'True';
    return this.isSound && isReady && !this.isStatic && this.object.metadata.deletionTimestamp === undefined;
  }

  private readLimits(): Map<string, number> {
    const limits = Object.entries(this.object.spec.limits ?? {}).flatMap(([resource, text]) => {
      const amount = parseQuantity(text);
      this.isUnderstood(amount === null ? `its limit on ${resource}, "${text}", is not a quantity` : null);
      return amount === null ? [] : [[resource, toUnits(resource, amount)] as const];
    });
    return new Map(limits);
  }

  private lifetime(field: string, text: string): number {
    const lifetime = parseLifetime(text);
    if (lifetime === null) this.warn(`its ${field}, "${text}", is not a duration such as 30m`, 'It is taken for Never');
    return lifetime ?? Infinity;
  }

  private isUnderstood(fault: string | null): boolean {
    if (fault === null) return true;
    this.isSound = false;
    this.warn(fault, 'No node of it is launched');
    return false;
  }

  private warn(fault: string, consequence: string): void {
    const message = `The NodePool ${this.name} cannot be understood: ${fault}. ${consequence}.`;
    this.warnings.addAll([{ code: 'NODE_POOL_NOT_UNDERSTOOD', severity: 'ERROR', subject: this.name, message }]);
  }
}

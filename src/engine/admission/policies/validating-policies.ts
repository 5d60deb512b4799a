import { byName } from '../../base/collections.js';
import { CelBudget, CelFailure, type CelProgram, PartialMap, programOf } from '../../cel/index.js';
import { KINDS, type PolicyValidation, type ValidatingAdmissionPolicy } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { evidenceOf } from '../learned/evidence.js';
import { type AdmissionContext, type AdmissionStep, forbidden, type Refusal } from '../step.js';
import { matches, operationOf, type WriteRequest } from './matching.js';
import { objectView } from './object-view.js';

/** For all the policies of one write. It is a small part of a second. */
const BUDGET = 2_000_000;
const LONGEST_MESSAGE = 5 * 1024;

const unknown = (what: string): CelFailure => new CelFailure('UNKNOWN', `${what} is not known`);
const isUnknown = (result: unknown): result is CelFailure => result instanceof CelFailure && result.kind === 'UNKNOWN';

function variablesOf({ objects }: Cluster, request: WriteRequest): Map<string, unknown> {
  const { kind, namespace, name, object, oldObject, addedLabels } = request;
  const { group, plural } = KINDS[kind];
  const mapOf = (fields: object): Map<string, unknown> => new Map(Object.entries(fields));
  const known = {
    operation: operationOf(request),
    namespace,
    kind: mapOf({ group, version: 'v1', kind }),
    resource: mapOf({ group, version: 'v1', resource: plural }),
    dryRun: false,
    ...(name !== null && { name }),
  };
  const home = objects.get('Namespace', namespace);
  const labels = objects.namespaceLabels(namespace);
  return mapOf({
    object: objectView(object, addedLabels),
    oldObject: oldObject && objectView(oldObject),
    request: new PartialMap('request', mapOf(known), () => true),
    namespaceObject: home ? objectView({ ...home, metadata: { ...home.metadata, labels } }) : unknown('the namespace'),
  });
}

/** One policy's expressions, put to one write. */
class Evaluation {
  private readonly variables: Map<string, unknown>;

  constructor(
    private readonly cluster: Cluster,
    private readonly policy: ValidatingAdmissionPolicy,
    inputs: ReadonlyMap<string, unknown>,
    private readonly budget: CelBudget,
  ) {
    const { paramKind, variables = [] } = policy.spec ?? {};
    const named = new Map<string, unknown>();
    const params = paramKind
      ? new CelFailure('UNKNOWN', `its parameters are in a ${paramKind.kind ?? 'resource'}`)
      : null;
    this.variables = new Map([...inputs, ['params', params], ['variables', named]]);
    // A variable's failure is kept as its value, and so counts only where it is read.
    for (const { name, expression } of variables)
      named.set(name, this.program(expression).evaluate(this.variables, budget));
  }

  /** The message of its denial, null where it allows the write, or why that cannot be told. */
  verdict(): string | CelFailure | null {
    const { matchConditions = [], validations = [], failurePolicy } = this.policy.spec ?? {};
    const conditions = matchConditions.map(({ expression }) => ({ expression, result: this.test(expression) }));
    if (conditions.some(({ result }) => result === false)) return null;

    const denialOf = (validation: PolicyValidation, result: boolean | CelFailure): string | CelFailure | null => {
      if (typeof result === 'boolean') return result ? null : this.messageOf(validation);
      if (isUnknown(result)) return result;
      const { message } = result as CelFailure;
      return failurePolicy === 'Ignore' ? null : `expression '${validation.expression}' resulted in error: ${message}`;
    };
    const open = conditions.find(({ result }) => result !== true);
    if (open && !isUnknown(open.result)) return denialOf(open, open.result);
    const denials = validations.flatMap((it) => denialOf(it, this.test(it.expression)) ?? []);
    const denial = denials.find((it) => typeof it === 'string') ?? denials[0] ?? null;
    return denial !== null && isUnknown(open?.result) ? open.result : denial;
  }

  private messageOf({ expression, message = '', messageExpression }: PolicyValidation): string {
    const made = messageExpression && this.program(messageExpression).evaluate(this.variables, this.budget);
    const isUsable = typeof made === 'string' && made.length <= LONGEST_MESSAGE && !made.trim().includes('\n');
    return (isUsable && made.trim()) || message.trim() || `failed expression: ${expression.trim()}`;
  }

  private test(expression: string): boolean | CelFailure {
    return this.program(expression).test(this.variables, this.budget);
  }

  private program(expression: string): CelProgram {
    return programOf(this.cluster, this.policy, expression);
  }
}

/**
 * The first denial, by the policies' names. Mirrors
 * k8s.io/apiserver/pkg/admission/plugin/policy/validating/dispatcher.go.
 */
export function checkPolicies(
  request: WriteRequest,
  { cluster, warnings }: Pick<AdmissionContext, 'cluster' | 'warnings'>,
): Refusal | null {
  const { objects } = cluster;
  const labels = objects.namespaceLabels(request.namespace);
  const budget = new CelBudget(BUDGET);
  let inputs: ReadonlyMap<string, unknown> | undefined;
  for (const binding of objects
    .list('ValidatingAdmissionPolicyBinding')
    .sort((a, b) => byName(a.metadata, b.metadata))) {
    const { policyName = '', validationActions = [], matchResources } = binding.spec ?? {};
    const policy = objects.get('ValidatingAdmissionPolicy', policyName);
    if (!policy?.spec?.matchConstraints || !validationActions.includes('Deny')) continue;
    if (!matches(policy.spec.matchConstraints, request, labels) || !matches(matchResources, request, labels)) continue;

    inputs ??= variablesOf(cluster, request);
    const verdict = new Evaluation(cluster, policy, inputs, budget).verdict();
    if (typeof verdict === 'string') {
      const source = `ValidatingAdmissionPolicy '${policyName}' with binding '${binding.metadata.name}'`;
      return forbidden(`${source} denied request: ${verdict}`);
    }
    if (verdict === null) continue;
    const message =
      `The policy ${policyName} may refuse ${KINDS[request.kind].plural} in ${request.namespace}, ` +
      `and is taken not to. It cannot be evaluated: ${verdict.message}.`;
    warnings.add('POLICY_NOT_EVALUATED', `ValidatingAdmissionPolicy ${policyName}`, message);
  }
  return null;
}

/** Mirrors k8s.io/apiserver/pkg/admission/plugin/policy/validating/validator.go. */
export const checkPodPolicies: AdmissionStep = (pod, context) => {
  const { cluster, namespace, workload } = context;
  if (!cluster.objects.has('ValidatingAdmissionPolicyBinding')) return pod;
  const name = workload.type.replacesPods ? null : workload.ref.name;
  const metadata = { ...pod.metadata, namespace, ...(name !== null && { name }) };
  const object = { apiVersion: 'v1', kind: 'Pod', metadata, spec: pod.spec };
  const live = evidenceOf(cluster).of(workload).at(-1)?.pod.shape.labels;
  const addedLabels = Object.keys(live ?? {}).filter((key) => !(key in (metadata.labels ?? {})));
  return checkPolicies({ kind: 'Pod', namespace, name, object, oldObject: null, addedLabels }, context) ?? pod;
};

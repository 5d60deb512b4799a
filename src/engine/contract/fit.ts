import { z } from 'zod';
import { autoscalerMessage, scalingFields } from './autoscaling.js';
import { answerFields, count, fix, hint, namespaceName, workloadFields, workloadTarget } from './common.js';
import { assumedTiming, questionFields } from './question.js';
import { timelineEvent } from './timeline.js';

export const patch = z
  .strictObject({
    workload: workloadTarget.describe('The object to patch.'),
    op: z.enum(['add', 'replace', 'remove']).meta({ id: 'PatchOperation', description: 'A JSON Patch operation.' }),
    path: z.string().startsWith('/').describe('A JSON Pointer into the object.'),
    value: z.unknown().optional().describe('The new value.'),
  })
  .meta({ id: 'Patch', description: 'One JSON Patch step, as `kubectl patch --type=json` takes it.' });
export type Patch = z.output<typeof patch>;

export const manifestFields = {
  namespace: namespaceName.optional().describe('The namespace of objects that name none; `default` by default.'),
  patches: z.array(patch).max(1000).optional().describe("Edits to the manifest's workloads, as hints propose them."),
};

const verdicts = z.boolean().default(true).describe('Whether to list every node with its verdict.');

export const fitRequest = z
  .strictObject({
    ...questionFields,
    manifest: z.string().describe('YAML or JSON text with one or more objects.'),
    ...manifestFields,
    replicas: count.optional().describe('Overrides the replicas of a manifest with one workload.'),
    restart: z.boolean().default(false).describe('Forces a rollout where the template is unchanged.'),
    regressionsOnly: z
      .boolean()
      .optional()
      .describe('Leaves out of `verdict` and `fits` the workloads that the manifest does not change or make worse.'),
    preemption: z.boolean().default(true).describe('Whether pods of lower priority may be preempted.'),
    verdicts,
  })
  .meta({ id: 'FitRequest', description: 'Asks whether a manifest fits.' });
export type FitRequest = z.output<typeof fitRequest>;

export const explainRequest = z
  .strictObject({
    ...questionFields,
    pod: z.string().trim().optional().describe('A pod, as namespace/name; every Pending pod by default.'),
    namespace: namespaceName.optional().describe('Only the Pending pods of this namespace.'),
    workload: workloadTarget.optional().describe('Only the Pending pods of this workload. A `pod` that exists wins.'),
    patches: z.array(patch).max(1000).optional().describe('Edits to the pods, as hints propose them.'),
    verdicts,
  })
  .meta({ id: 'ExplainRequest', description: 'Asks why a pod is Pending, or where it could go.' });
export type ExplainRequest = z.output<typeof explainRequest>;

export const reason = z
  .object({
    plugin: z.string().describe("The scheduler plugin's name."),
    message: z.string().describe("The scheduler's own words."),
    detail: z.string().describe('The figures, label, taint or pod behind it.'),
  })
  .meta({ id: 'Reason', description: 'Why a node does not take a pod.' });
export type Reason = z.output<typeof reason>;

export const pluginScore = z
  .object({
    plugin: z.string().describe("The scheduler plugin's name."),
    score: z.int().describe('Its score, with its weight applied.'),
  })
  .meta({ id: 'PluginScore', description: "One plugin's share of a node's score." });
export type PluginScore = z.output<typeof pluginScore>;

export const nodeVerdict = z
  .object({
    name: z.string().describe("The node's name."),
    feasible: z.boolean().describe('Whether it passes every filter.'),
    reasons: z.array(reason).describe('The reasons that kube-scheduler would count.'),
    furtherReasons: z.array(reason).describe('What else would fail once `reasons` were mended.'),
    score: z.int().nullable().describe('The total score of a feasible node.'),
    scores: z.array(pluginScore).describe('The score by plugin.'),
    placed: z.int().describe('The replicas that end up here.'),
    limitedBy: z.array(reason).describe('Where replicas are left over: why this node takes no more.'),
  })
  .meta({ id: 'NodeVerdict', description: 'A node, judged for the first replica before anything is placed.' });
export type NodeVerdict = z.output<typeof nodeVerdict>;

export const placement = z
  .object({ node: z.string().describe("The node's name."), replicas: z.int().describe('The replicas on it.') })
  .meta({ id: 'Placement', description: 'Replicas on one node.' });
export type Placement = z.output<typeof placement>;

export const replacement = z
  .object({
    pod: z.string().nullable().describe('The new pod, as namespace/name; null if it is never created.'),
    node: z.string().nullable().describe('Its node; null if it finds none.'),
    readyAtSeconds: z.number().nullable().describe('When it turns Ready; null if it never does.'),
    message: z.string().nullable().describe('Why it never turns Ready.'),
  })
  .meta({ id: 'Replacement', description: 'The pod that a controller creates in place of one that it lost.' });
export type Replacement = z.output<typeof replacement>;

export const preemption = z
  .object({
    node: z.string().describe('The node on which room is made.'),
    victims: z.array(z.string()).describe('The pods that are deleted, as namespace/name.'),
    violatedBudgets: z.array(z.string()).describe('The budgets that this breaks, as namespace/name.'),
    replacements: z
      .array(replacement.nullable())
      .describe("Each victim's replacement, in the order of `victims`; null where nothing replaces it."),
  })
  .meta({ id: 'Preemption', description: 'Room that is made for one replica.' });
export type Preemption = z.output<typeof preemption>;

export const rollout = z
  .object({
    outcome: z.enum(['COMPLETED', 'STUCK']).meta({ id: 'RolloutOutcome', description: 'How a rollout ends.' }),
    durationSeconds: z.number().nullable().describe('How long it takes; null if it is stuck.'),
    initialReady: z
      .int()
      .nullable()
      .default(null)
      .describe('Its Ready pods at the start. Null where it runs to completion, and in a plan of release 0.1.0.'),
    minReady: z.int().describe('The fewest Ready pods at any time, of any version.'),
    changedFields: z.array(z.string()).describe("The template's fields that differ from the live ones."),
    cause: z.string().nullable().describe('Why it is stuck.'),
    fix: fix.nullable().describe('A change that lets it complete.'),
    timeline: z.array(timelineEvent).describe('What happens, in time order.'),
  })
  .meta({ id: 'Rollout', description: 'The update of a workload that already runs.' });
export type Rollout = z.output<typeof rollout>;

export const injectedContainer = z
  .object({
    name: z.string().describe("The container's name."),
    cpu: z.number().describe('Its CPU request, in cores.'),
    memory: z.number().describe('Its memory request, in bytes.'),
    source: z
      .enum(['WORKLOAD', 'NAMESPACE', 'REQUEST'])
      .meta({ id: 'SidecarSource', description: 'Where a sidecar was learned from.' }),
  })
  .meta({ id: 'InjectedContainer', description: 'A container that a webhook is expected to add.' });
export type InjectedContainer = z.output<typeof injectedContainer>;

export const workloadFit = z
  .object({
    ...workloadFields,
    operation: z
      .enum(['CREATE', 'UPDATE', 'UNCHANGED'])
      .meta({ id: 'Operation', description: 'What applying the manifest does to a workload.' }),
    requested: z.int().describe('The replicas that are asked for.'),
    placed: z.int().describe("Replicas of this manifest's version that end up bound, existing ones included."),
    withoutIp: z.int().describe('Of those, how many get no pod IP and so never start.'),
    placements: z.array(placement).describe('Where they are, in the order in which nodes got their first.'),
    message: z.string().nullable().describe("Why the next replica fails, in the scheduler's or API server's words."),
    autoscalerMessage,
    pod: z.string().nullable().describe('In an explanation: the pod that was judged.'),
    observedMessage: z.string().nullable().describe('In an explanation: what the cluster itself said of the pod.'),
    injectedContainers: z.array(injectedContainer).describe('Sidecars that were added to the template.'),
    preemptions: z.array(preemption).describe('The room that is made by preemption.'),
    hints: z.array(hint).describe('Likely causes of a failure.'),
    rollout: rollout.nullable().describe('The rollout, unless the workload is new.'),
    nodes: z.array(nodeVerdict).describe('Every node, by name; empty without `verdicts`.'),
  })
  .meta({ id: 'WorkloadFit', description: 'How one workload fits.' });
export type WorkloadFit = z.output<typeof workloadFit>;

export const fitAnswer = z
  .object({
    ...answerFields,
    verdict: z
      .enum(['FITS', 'FITS_WITH_PREEMPTION', 'DOES_NOT_FIT', 'UNKNOWN', 'FITS_AFTER_SCALE_UP'])
      .meta({ id: 'Verdict', description: 'UNKNOWN is given where a yes would rest on something not modelled.' }),
    fits: z.boolean().describe('Whether every replica of every workload ends up running.'),
    workloads: z.array(workloadFit).describe("The workloads, in the manifest's order."),
    ...scalingFields,
    timing: z.array(assumedTiming).describe('The times that rollouts and preemptions assumed.'),
  })
  .meta({ id: 'FitAnswer', description: 'Whether pods fit, and why not on each node.' });
export type FitAnswer = z.output<typeof fitAnswer>;

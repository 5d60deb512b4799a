import { z } from 'zod';
import { autoscalerSettings } from './autoscaling.js';
import { count, labelMap, workloadTarget } from './common.js';

export const taint = z
  .strictObject({
    key: z.string().min(1).describe("The taint's key."),
    value: z.string().optional().describe("The taint's value."),
    effect: z
      .enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute'])
      .meta({ id: 'TaintEffect', description: 'What a taint does to pods that do not tolerate it.' }),
  })
  .meta({ id: 'Taint', description: 'A node taint.' });

const nodeFields = {
  node: z.string().optional().describe("A node's name."),
  selector: z.string().optional().describe("Nodes, in kubectl's -l syntax; stands instead of `node`."),
};

const nodeTarget = z.strictObject(nodeFields).meta({ id: 'NodeTarget', description: 'One node, or several by label.' });
export type NodeTarget = z.output<typeof nodeTarget>;

const addNodes = z
  .strictObject({
    count: z.int().min(1).default(1).describe('How many nodes to add.'),
    like: z.string().optional().describe('The name of a node to copy.'),
    pool: z.string().optional().describe('The node pool to grow.'),
    instanceType: z
      .string()
      .optional()
      .describe("An instance type. With `pool` or `like`, the nodes keep that one's labels, taints and zones."),
    labels: labelMap.optional().describe('Labels to set on the new nodes.'),
    taints: z.array(taint).optional().describe("The new nodes' taints, in place of their model's."),
  })
  .meta({
    id: 'AddNodes',
    description: 'Adds nodes, with their DaemonSet pods. Give `like` or `pool`, or an `instanceType`, or both.',
  });
export type AddNodes = z.output<typeof addNodes>;

export const change = z
  .strictObject({
    addNodes: addNodes.optional().describe('Adds nodes, with their DaemonSet pods.'),
    removeNode: nodeTarget.optional().describe('Removes nodes; their pods are replaced by their controllers.'),
    cordon: nodeTarget.optional().describe('Cordons nodes.'),
    uncordon: nodeTarget.optional().describe('Uncordons nodes.'),
    label: z
      .strictObject({
        ...nodeFields,
        set: labelMap.optional().describe('Labels to set.'),
        remove: z.array(z.string()).optional().describe('Label keys to remove.'),
      })
      .meta({ id: 'LabelChange', description: 'New labels for nodes.' })
      .optional()
      .describe('Relabels nodes. Running pods stay, DaemonSet pods aside.'),
    taint: z
      .strictObject({
        ...nodeFields,
        add: z.array(taint).optional().describe('Taints to add.'),
        remove: z.array(z.string()).optional().describe('Taint keys to remove.'),
      })
      .meta({ id: 'TaintChange', description: 'New taints for nodes.' })
      .optional()
      .describe('Taints nodes. NoExecute removes the pods that do not tolerate it for good.'),
    setMaxPods: z
      .strictObject({ ...nodeFields, maxPods: count.describe("The kubelet's max pods.") })
      .meta({ id: 'MaxPodsChange', description: 'A new number of pod slots.' })
      .optional()
      .describe('Sets the number of pod slots. Pod IPs stay as they are.'),
    scale: z
      .strictObject({
        workload: workloadTarget.describe('The workload to scale.'),
        replicas: count.describe('Its new number of replicas.'),
      })
      .meta({ id: 'ScaleChange', description: 'A new replica count.' })
      .optional()
      .describe('Scales a workload.'),
    deleteWorkload: z
      .strictObject({ workload: workloadTarget.describe('The workload to delete.') })
      .meta({ id: 'DeleteWorkloadChange', description: 'A workload to delete.' })
      .optional()
      .describe('Deletes a workload and its pods.'),
    annotate: z
      .strictObject({
        ...nodeFields,
        workload: workloadTarget.optional().describe('A workload, for all its pods; stands instead of `node`.'),
        set: labelMap.optional().describe('Annotations to set.'),
        remove: z.array(z.string()).optional().describe('Annotation keys to remove.'),
      })
      .meta({ id: 'AnnotationChange', description: 'New annotations for nodes or pods.' })
      .optional()
      .describe('Changes the annotations that autoscalers read. No pod is restarted.'),
    setAutoscaler: autoscalerSettings
      .optional()
      .describe('Reconfigures the autoscaler. Its flags are added to the others.'),
    setPoolBounds: z
      .strictObject({
        pool: z.string().min(1).describe('A node pool, or a node group of cluster-autoscaler.'),
        minNodes: count.optional().describe('The fewest nodes that it may have.'),
        maxNodes: count.optional().describe('The most nodes that it may have.'),
      })
      .meta({ id: 'PoolBoundsChange', description: 'New bounds for a pool.' })
      .optional()
      .describe("Sets a pool's bounds, as `nodePools` in the settings would. By itself it adds and removes no node."),
    apply: z
      .strictObject({ manifest: z.string().describe('YAML or JSON text with one or more objects.') })
      .meta({ id: 'ApplyChange', description: 'A manifest to apply.' })
      .optional()
      .describe('Applies a manifest, as `kubectl apply` would.'),
  })
  .refine((step) => Object.values<unknown>(step).filter((value) => value !== undefined).length === 1, {
    error: 'A change has exactly one key',
  })
  .meta({ id: 'Change', description: 'One what-if step. It has exactly one key.' });
export type Change = z.output<typeof change>;

import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import {
  AUTOSCALER_MAP,
  type GroupPriority,
  type NodeGroupStatus,
} from '../../../engine/kubernetes/custom/cluster-autoscaler.js';
import { isFields, isList, textAt, valueAt } from '../../values.js';
import { kubeObject, objectMeta, texts } from '../meta.js';
import type { Reader } from '../reading.js';
import { flag, integer, text } from '../scalars.js';
import { dropped, each, listOf, some } from '../structures.js';

/** The API server takes no larger ConfigMap. */
const LONGEST_TEXT = 2 ** 20;
const WHOLE_NUMBER = /^-?\d{1,15}$/;

/** Every scalar comes as text. Undefined for what is not YAML: one bad ConfigMap must not lose the whole dump. */
function parsed(yaml: string): unknown {
  try {
    return load(yaml, { schema: FAILSAFE_SCHEMA, maxAliases: 0 });
  } catch {
    return undefined;
  }
}

const wholeNumber = (value: string | undefined): number | undefined =>
  WHOLE_NUMBER.test(value ?? '') ? Number(value) : undefined;

function allOrNone<T>(items: readonly (T | undefined)[]): T[] | undefined {
  const known = items.filter((item) => item !== undefined);
  return known.length === items.length ? known : undefined;
}

function groupFrom(
  name: string | undefined,
  figure: (key: string) => string | undefined,
  scaleUp: string | undefined,
): NodeGroupStatus | undefined {
  const [minSize, maxSize, target = 0] = ['minSize', 'maxSize', 'cloudProviderTarget'].map(figure).map(wholeNumber);
  if (name === undefined || minSize === undefined || maxSize === undefined) return undefined;
  return { name, minSize, maxSize, target, inBackoff: scaleUp === 'Backoff' };
}

/** Up to 1.29. Mirrors GetReadableString in cluster-autoscaler/clusterstate/api/utils.go. */
function groupsInProse(status: string): NodeGroupStatus[] | undefined {
  const [, ...blocks] = status.split(/^[ \t]*Name:[ \t]*/m);
  return allOrNone(
    blocks.map((block) =>
      groupFrom(
        /^\S+/.exec(block)?.[0],
        (key) => new RegExp(`\\b${key}=(\\d+)`).exec(block)?.[1],
        /^[ \t]*ScaleUp:[ \t]*(\w+)/m.exec(block)?.[1],
      ),
    ),
  );
}

/** From 1.30 on. Mirrors cluster-autoscaler/clusterstate/api/types.go. */
function groupsInYaml(status: string): NodeGroupStatus[] | undefined {
  const root = parsed(status);
  const groups = valueAt(root, 'nodeGroups') ?? (valueAt(root, 'autoscalerStatus') === undefined ? undefined : []);
  if (!isList(groups)) return undefined;
  return allOrNone(
    groups.map((group) =>
      groupFrom(textAt(group, 'name'), (key) => textAt(group, 'health', key), textAt(group, 'scaleUp', 'status')),
    ),
  );
}

function groupsIn(status: string): NodeGroupStatus[] | undefined {
  return /^(Cluster-autoscaler status at|Cluster-wide:|NodeGroups:)/m.test(status)
    ? groupsInProse(status)
    : groupsInYaml(status);
}

function prioritiesIn(yaml: string): GroupPriority[] | undefined {
  const root = parsed(yaml);
  if (!isFields(root)) return undefined;
  return allOrNone(
    Object.entries(root).map(([key, list]) => {
      const priority = wholeNumber(key);
      const patterns = isList(list) ? allOrNone(list.map((item) => textAt(item))) : undefined;
      return priority === undefined || patterns === undefined ? undefined : { priority, patterns };
    }),
  );
}

const group = some(
  { name: text, ...each(integer, 'minSize', 'maxSize', 'target'), inBackoff: flag },
  'name',
  'minSize',
  'maxSize',
);

const extract = some(
  {
    ...each(text, 'apiVersion', 'kind'),
    metadata: objectMeta,
    nodeGroups: listOf(group),
    priorities: listOf(some({ priority: integer, patterns: texts }, 'priority', 'patterns')),
  },
  'metadata',
);

/** `data` itself is never kept: a status quotes the cloud's errors. An object that was stripped before has none. */
const autoscalerMap: Reader = (value, reading) => {
  if (!isFields(value) || value.data === undefined) return extract(value, reading);
  const read = <T>(key: string, parse: (content: string) => T): T | undefined => {
    const content = textAt(value.data, key);
    return content === undefined || content.length > LONGEST_TEXT ? undefined : parse(content);
  };
  const nodeGroups = read('status', groupsIn);
  return extract({ ...value, nodeGroups, priorities: read('priorities', prioritiesIn) }, reading);
};

/** The spec is left out: it leads to bootstrap data. */
const machineGroup = kubeObject({ spec: dropped });

export const CLUSTER_AUTOSCALER_READERS = {
  [AUTOSCALER_MAP]: autoscalerMap,
  'MachineDeployment.cluster.x-k8s.io': machineGroup,
  'MachineSet.cluster.x-k8s.io': machineGroup,
  'MachinePool.cluster.x-k8s.io': machineGroup,
};

import type {
  Affinity,
  NodeAffinity,
  PodAffinity,
  PodAffinityTerm,
  Toleration,
  TopologySpreadConstraint,
} from '../../engine/kubernetes/index.js';
import { dnsLabel, labelKey } from './meta.js';
import type { Reader } from './reading.js';
import { exactlyOneOf, integer, integerIn, oneOf, reference } from './scalars.js';
import { labelSelector, nodeSelector, nodeSelectorTerm } from './selectors.js';
import { each, listOf, struct } from './structures.js';

export const TAINT_EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

function weighted(field: string, term: Reader): Reader {
  return listOf(
    struct({ weight: integerIn(1, 100), [field]: term }, { required: ['weight', field], unknown: 'refused' }),
  );
}

export const nodeAffinity = struct<NodeAffinity>(
  {
    requiredDuringSchedulingIgnoredDuringExecution: nodeSelector,
    preferredDuringSchedulingIgnoredDuringExecution: weighted('preference', nodeSelectorTerm),
  },
  { unknown: 'refused' },
);

const podAffinityTerm = struct<PodAffinityTerm>(
  {
    topologyKey: labelKey,
    namespaces: listOf(dnsLabel),
    ...each(labelSelector, 'labelSelector', 'namespaceSelector'),
    ...each(listOf(labelKey), 'matchLabelKeys', 'mismatchLabelKeys'),
  },
  { required: ['topologyKey'], unknown: 'refused' },
);

export const podAffinity = struct<PodAffinity>(
  {
    requiredDuringSchedulingIgnoredDuringExecution: listOf(podAffinityTerm),
    preferredDuringSchedulingIgnoredDuringExecution: weighted('podAffinityTerm', podAffinityTerm),
  },
  { unknown: 'refused' },
);

export const affinity = struct<Affinity>(
  { nodeAffinity, podAffinity, podAntiAffinity: podAffinity },
  { unknown: 'refused' },
);

export const tolerations = listOf(
  struct<Toleration>(
    {
      key: labelKey,
      operator: oneOf('Equal', 'Exists', 'Gt', 'Lt'),
      value: reference,
      effect: oneOf(...TAINT_EFFECTS),
      tolerationSeconds: integer,
    },
    {
      unknown: 'refused',
      check({ key, operator, value, effect, tolerationSeconds }, reading) {
        if (key === undefined && operator !== 'Exists') reading.refuse('With no key it must be Exists', 'operator');
        if (operator === 'Exists' && value !== undefined) reading.refuse('Exists takes no value', 'value');
        if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
          reading.refuse('With tolerationSeconds it must be NoExecute', 'effect');
        }
      },
    },
  ),
);

export const topologySpreadConstraints = listOf(
  struct<TopologySpreadConstraint>(
    {
      topologyKey: reference,
      whenUnsatisfiable: exactlyOneOf('DoNotSchedule', 'ScheduleAnyway'),
      labelSelector,
      matchLabelKeys: listOf(labelKey),
      ...each(integerIn(1), 'maxSkew', 'minDomains'),
      ...each(exactlyOneOf('Honor', 'Ignore'), 'nodeAffinityPolicy', 'nodeTaintsPolicy'),
    },
    {
      required: ['topologyKey', 'maxSkew', 'whenUnsatisfiable'],
      unknown: 'refused',
      check({ minDomains, whenUnsatisfiable, matchLabelKeys = [], labelSelector: selector }, reading) {
        if (minDomains !== undefined && whenUnsatisfiable !== 'DoNotSchedule') {
          reading.refuse('This needs whenUnsatisfiable: DoNotSchedule', 'minDomains');
        }
        if (matchLabelKeys.length > 0 && selector === undefined) {
          reading.refuse('This needs a labelSelector', 'matchLabelKeys');
        }
      },
    },
  ),
);

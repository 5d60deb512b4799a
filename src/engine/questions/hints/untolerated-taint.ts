import type { Taint } from '../../kubernetes/index.js';
import { firstBy, groupBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { selectsNode } from '../../kubernetes/selectors.js';
import { formatTaint, untoleratedTaint } from '../../kubernetes/taints.js';
import { only } from '../fixes/fix.js';
import { editingSpec, type HintRule } from './subject.js';

/** These tell of a node's condition, which no ordinary pod should put up with. */
const CONDITION = /^node(\.cloudprovider)?\.kubernetes\.io\/|^ToBeDeletedByClusterAutoscaler$/;
const CONTROL_PLANE = /^node-role\.kubernetes\.io\/(control-plane|master)$/;

/** The pod selects nodes, and all of them are reserved by a taint. */
export const untoleratedTaints: HintRule = (subject) => {
  const { session, spec, failure } = subject;
  const survey = failure?.survey;
  if (!survey || survey.eligible.length > 0 || survey.pod.pinnedTo !== null) return [];
  const admitted = survey.pod.shape.spec;
  const barriersOn = ({ taints }: ClusterNode): Taint[] =>
    taints.filter((taint) => untoleratedTaint(admitted.tolerations, [taint]));
  const barriers = session.cluster.nodes.all.filter((node) => selectsNode(admitted, node)).map(barriersOn);
  if (barriers.some((taints) => taints.length === 0)) return [];

  const isControlPlane = (taints: readonly Taint[]): boolean => taints.some(({ key }) => CONTROL_PLANE.test(key));
  const reserving = barriers.filter(
    (taints) =>
      !taints.some(({ key }) => CONDITION.test(key)) && (!isControlPlane(taints) || barriers.every(isControlPlane)),
  );
  const groups = groupBy(reserving, (taints) => taints.map(formatTaint).join(', '));
  const [names, [taints] = []] = firstBy(groups, ([, a], [, b]) => b.length - a.length) ?? [];
  if (names === undefined || taints === undefined) return [];

  const added = taints.map(({ key, value, effect }) => ({
    key,
    ...(value ? { value } : { operator: 'Exists' }),
    effect,
  }));
  const edit = [['tolerations'], [...(spec.tolerations ?? []), ...added]] as const;
  return [
    {
      code: 'UNTOLERATED_TAINT',
      message: `Every node that the pod selects has a taint that it does not tolerate, such as ${names}.`,
      remedies: [only(editingSpec(`Tolerate ${names}.`, subject, [edit]))],
      mayHideMore: true,
    },
  ];
};

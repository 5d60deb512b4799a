import { listed } from '../../base/words.js';
import { labelOf } from '../../kubernetes/labels.js';
import { selectsNode } from '../../kubernetes/selectors.js';
import { untoleratedTaint } from '../../kubernetes/taints.js';
import { only } from '../fixes/fix.js';
import { editingSpec, type HintRule } from './subject.js';

/** A domain that the pod can never enter stays at zero, and so caps every other at `maxSkew`. */
export const spreadCountsTaintedNodes: HintRule = (subject) => {
  const { session, spec, failure } = subject;
  const survey = failure?.survey;
  if (!survey || survey.full.length === survey.eligible.length) return [];
  const admitted = survey.pod.shape.spec;
  return (spec.topologySpreadConstraints ?? []).flatMap(({ topologyKey, whenUnsatisfiable, nodeTaintsPolicy }, i) => {
    if (whenUnsatisfiable !== 'DoNotSchedule' || nodeTaintsPolicy === 'Honor') return [];
    const open = new Set(survey.eligible.map(({ labels }) => labelOf(labels, topologyKey)));
    const closed = session.cluster.nodes.all
      .filter((node) => selectsNode(admitted, node) && untoleratedTaint(admitted.tolerations, node.taints))
      .flatMap(({ labels }) => labelOf(labels, topologyKey) ?? [])
      .filter((value) => !open.has(value));
    if (closed.length === 0) return [];
    const edit = [['topologySpreadConstraints', i, 'nodeTaintsPolicy'], 'Honor'] as const;
    return {
      code: 'SPREAD_COUNTS_TAINTED_NODES',
      message: `The spread over ${topologyKey} counts ${listed([...new Set(closed)])}, where taints keep the pod off every node.`,
      remedies: [only(editingSpec('Set nodeTaintsPolicy: Honor in the spread constraint.', subject, [edit]))],
      mayHideMore: true,
    };
  });
};

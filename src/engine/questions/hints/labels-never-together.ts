import { formatRequirement, selectsNode } from '../../kubernetes/selectors.js';
import type { HintRule } from './subject.js';
import { unmetLabels, wantedLabels } from './wanted-labels.js';

/** Every label exists, and yet the pod selects no node. */
export const labelsNeverTogether: HintRule = (subject) => {
  const { session, spec, failure } = subject;
  const wanted = failure ? wantedLabels(spec).filter(({ isTopology }) => !isTopology) : [];
  if (wanted.length < 2 || unmetLabels(subject).length > 0) return [];
  if (session.cluster.nodes.all.some((node) => selectsNode(spec, node))) return [];
  const labels = [...new Set(wanted.map(formatRequirement))].join('; ');
  const message = `Some node has each of these labels, but none meets the whole selection: ${labels}. The nodeSelector and all the expressions of one term must hold together.`;
  return [{ code: 'LABELS_NEVER_TOGETHER', message, remedies: [] }];
};

import { only } from '../fixes/fix.js';
import { editingSpec, type HintRule } from './subject.js';
import { inOtherCase, nodeLabels, wantedLabels } from './wanted-labels.js';

/** The pod wants `gpu=True`, and nodes have `gpu=true`. */
export const labelValueCase: HintRule = (subject) =>
  (subject.failure ? wantedLabels(subject.spec) : []).flatMap((label) =>
    label.values.flatMap((value, i) => {
      const { key, values } = label;
      const actual = inOtherCase(value, nodeLabels(subject.session.cluster).get(key) ?? []);
      if (actual === undefined || values.includes(actual)) return [];
      return {
        code: 'LABEL_VALUE_CASE',
        message: `The pod wants ${key}=${value}, but nodes have ${key}=${actual}. Label values are case-sensitive.`,
        remedies: [only(editingSpec(`Ask for ${key}=${actual}.`, subject, label.withValue(i, actual)))],
        mayHideMore: true,
      };
    }),
  );

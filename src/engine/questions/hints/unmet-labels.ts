import { listed } from '../../base/words.js';
import type { Fix } from '../../contract/common.js';
import { compareText } from '../../base/collections.js';
import { formatRequirement } from '../../kubernetes/selectors.js';
import { only } from '../fixes/fix.js';
import { nearKey, nearMiss } from '../../base/near-words.js';
import { editingSpec, type HintRule, type Subject, type Suspicion } from './subject.js';
import { inOtherCase, nodeLabels, unmetLabels, type WantedLabel } from './wanted-labels.js';

const MOST_VALUES = 10;

function unknownKey(subject: Subject, label: WantedLabel): Suspicion {
  const labels = nodeLabels(subject.session.cluster);
  const keys = [...labels.keys()].sort(compareText);
  const meant = nearKey(label.key, keys);
  if (meant !== undefined) {
    return {
      code: 'LABEL_KEY_NEAR_MISS',
      message: `No node has the label ${label.key}, but some have ${meant}.`,
      remedies: [only(editingSpec(`Use the label ${meant}.`, subject, label.withKey(meant)))],
      mayHideMore: true,
    };
  }
  const [value = ''] = label.values;
  const holders = keys.filter((key) => value !== 'true' && labels.get(key)?.includes(value));
  const elsewhere = holders.length > 0 ? ` The value ${value} exists under ${listed(holders)}.` : '';
  return { code: 'LABEL_NOT_FOUND', message: `No node has the label ${label.key}.${elsewhere}`, remedies: [] };
}

function unknownValue(subject: Subject, label: WantedLabel, existing: readonly string[]): Suspicion {
  const { key, values } = label;
  const asking = (i: number, value: string): Fix =>
    editingSpec(`Ask for ${key}=${value}.`, subject, label.withValue(i, value));
  for (const [i, value] of values.entries()) {
    const meant = nearMiss(value, existing);
    if (meant === undefined) continue;
    return {
      code: 'LABEL_VALUE_NEAR_MISS',
      message: `No node has ${key}=${value}, but some have ${key}=${meant}.`,
      remedies: [only(asking(i, meant))],
      mayHideMore: true,
    };
  }
  const present = listed(existing.toSorted(compareText), MOST_VALUES);
  return {
    code: 'LABEL_NOT_FOUND',
    message: `No node has ${formatRequirement(label)}. The values of ${key} are: ${present}.`,
    remedies: existing.slice(0, 3).map((value) => only(asking(0, value))),
  };
}

/** A label that no node has: a slip in its key, a slip in its value, or neither. */
export const unmetLabel: HintRule = (subject) =>
  unmetLabels(subject).flatMap((label) => {
    const existing = nodeLabels(subject.session.cluster).get(label.key);
    if (existing === undefined) return unknownKey(subject, label);
    const isCase = label.values.some((value) => inOtherCase(value, existing) !== undefined);
    return isCase ? [] : unknownValue(subject, label, existing);
  });

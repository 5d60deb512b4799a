import type { LabelSelector, NodeSelector, NodeSelectorTerm, Requirement } from '../../engine/kubernetes/index.js';
import { labelKey, labels, labelValue, texts } from './meta.js';
import type { Reader, Reading } from './reading.js';
import { exactlyOneOf } from './scalars.js';
import { listOf, struct } from './structures.js';

export const SET_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

function checkValues({ operator, values = [] }: Requirement, reading: Reading): void {
  if (operator === 'In' || operator === 'NotIn') {
    if (values.length === 0) reading.refuse(`${operator} needs at least one value`, 'values');
  } else if (operator === 'Gt' || operator === 'Lt') {
    if (values.length !== 1) reading.refuse(`${operator} needs exactly one value`, 'values');
  } else if (values.length > 0) {
    reading.refuse(`${operator} takes no values`, 'values');
  }
}

function checkField({ key, values = [] }: Requirement, reading: Reading): void {
  if (key !== 'metadata.name') reading.refuse('matchFields can only select metadata.name', 'key');
  if (values.length !== 1) reading.refuse('matchFields needs exactly one value', 'values');
}

function requirements(operators: readonly string[], values: Reader, check: typeof checkValues): Reader {
  return listOf(
    struct<Requirement>(
      { key: labelKey, operator: exactlyOneOf(...operators), values },
      { required: ['key', 'operator'], unknown: 'refused', check },
    ),
  );
}

export const labelSelector = struct<LabelSelector>(
  { matchLabels: labels, matchExpressions: requirements(SET_OPERATORS, listOf(labelValue), checkValues) },
  { unknown: 'refused' },
);

export const nodeSelectorTerm = struct<NodeSelectorTerm>(
  {
    matchExpressions: requirements([...SET_OPERATORS, 'Gt', 'Lt'], texts, checkValues),
    matchFields: requirements(['In', 'NotIn'], texts, checkField),
  },
  { unknown: 'refused' },
);

export const nodeSelector = struct<NodeSelector>(
  { nodeSelectorTerms: listOf(nodeSelectorTerm) },
  {
    unknown: 'refused',
    check({ nodeSelectorTerms = [] }, reading) {
      if (nodeSelectorTerms.length === 0) reading.refuse('At least one term is required', 'nodeSelectorTerms');
    },
  },
);

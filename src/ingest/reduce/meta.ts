import type { Condition, ObjectMeta, OwnerReference } from '../../engine/kubernetes/index.js';
import { isDnsLabel, isLabelValue, isQualifiedName, isSubdomain } from '../../engine/kubernetes/names.js';
import { KEPT_ANNOTATIONS } from './kept-annotations.js';
import type { Reader } from './reading.js';
import { repeated } from './repeated.js';
import { flag, formatted, freeText, integer, quantity, text, timestamp } from './scalars.js';
import { addSecret } from './secrets.js';
import { amended, dropped, each, listOf, mapOf, some, struct, type FieldReaders } from './structures.js';

export const dnsLabel = formatted((name) =>
  isDnsLabel(name) ? undefined : 'is not a valid name: use up to 63 of a-z, 0-9 and inner "-"',
);
export const subdomain = formatted((name) =>
  isSubdomain(name) ? undefined : 'is not a valid name: use up to 253 of a-z, 0-9 and inner "-" or "."',
);
export const labelKey = formatted((key) =>
  isQualifiedName(key) ? undefined : 'is not a valid key, such as tier or example.com/tier',
);
export const labelValue = formatted(
  (value) =>
    isLabelValue(value)
      ? undefined
      : 'is not a valid label value: use up to 63 letters, digits and inner "-", "_" or "."',
  freeText,
);

export const labels = mapOf(labelValue, labelKey);
export const texts = listOf(freeText);
export const resourceList = mapOf(quantity, labelKey);

const annotation: Reader = (value, reading) => {
  if (KEPT_ANNOTATIONS.has(String(reading.path.at(-1)))) return freeText(value, reading);
  if (reading.strict) freeText(value, reading);
  if (typeof value === 'string' && reading.secrets !== null) addSecret(JSON.stringify(value), reading);
  return undefined;
};

const annotations = amended<object>(mapOf(annotation), (kept) => (Object.keys(kept).length > 0 ? kept : undefined));

const ownerReference = struct<OwnerReference>(
  { ...each(text, 'apiVersion', 'kind', 'name', 'uid'), ...each(flag, 'controller', 'blockOwnerDeletion') },
  { required: ['apiVersion', 'kind', 'name'] },
);

const metaFields = {
  name: subdomain,
  namespace: dnsLabel,
  uid: text,
  generation: integer,
  labels: repeated(labels),
  annotations,
  ownerReferences: repeated(listOf(ownerReference)),
  finalizers: texts,
  creationTimestamp: timestamp,
  deletionTimestamp: timestamp,
  deletionGracePeriodSeconds: integer,
  ...each(dropped, 'generateName', 'resourceVersion', 'selfLink', 'managedFields', 'clusterName'),
};

export const objectMeta = struct<ObjectMeta>(metaFields, { required: ['name'] });

/** A template's metadata, of which pods get only these. */
export const templateMeta = struct({ ...each(dropped, ...Object.keys(metaFields)), labels, annotations });

export function kubeObject(fields: FieldReaders, ...required: readonly string[]): Reader {
  return struct(
    { apiVersion: text, kind: text, metadata: objectMeta, status: dropped, ...fields },
    { required: ['metadata', ...required] },
  );
}

const condition = some(
  { ...each(text, 'type', 'status', 'reason', 'message'), lastTransitionTime: timestamp },
  'type',
  'status',
);

/** A message is free text from any controller, so only the scheduler's is kept. */
export const conditions = listOf(
  amended<Condition>(condition, (kept) => {
    if (kept.message === undefined || kept.type === 'PodScheduled') return kept;
    const { message, ...withoutMessage } = kept;
    return withoutMessage;
  }),
);

import { isFields, textAt, valueAt } from '../values.js';
import { KEPT_ANNOTATIONS } from './kept-annotations.js';
import type { Reader } from './reading.js';
import { annotationDigest } from './secrets.js';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const ANNOTATIONS = ['spec', 'template', 'metadata', 'annotations'];

function parsed(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    // Anyone can write this annotation, and a snapshot is whole without it.
    return undefined;
  }
}

/** Notes which of a template's annotations kubectl put there, since only those go when a manifest drops them. */
export function withAppliedAnnotations(reader: Reader): Reader {
  return (raw, reading) => {
    const kept = reader(raw, reading);
    const template = valueAt(kept, 'spec', 'template');
    if (!isFields(template) || valueAt(raw, ...ANNOTATIONS) === undefined) return kept;
    const applied = parsed(textAt(raw, 'metadata', 'annotations', LAST_APPLIED));
    if (!isFields(applied)) return kept;
    const annotations = valueAt(applied, ...ANNOTATIONS);
    template.appliedAnnotations = Object.keys(isFields(annotations) ? annotations : {}).flatMap((key) => {
      const live = valueAt(raw, ...ANNOTATIONS, key);
      if (typeof live !== 'string') return [];
      return KEPT_ANNOTATIONS.has(key) ? key : annotationDigest(key, live, reading.options.salt);
    });
    return kept;
  };
}

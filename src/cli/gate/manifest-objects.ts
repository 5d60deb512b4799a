import { DEFAULT_LIMITS } from '../../ingest/index.js';
import { ManifestDocuments } from '../../ingest/syntax/manifest-documents.js';
import { isFields, isList, textAt, valueAt, type Fields } from '../../ingest/values.js';
import { STDIO } from '../files.js';
import type { ManifestFile } from '../session.js';

export interface Location {
  readonly file: string;
  readonly line: number;
}

export interface ManifestObject {
  /** As a finding names it: "Kind namespace/name". */
  readonly subject: string;
  readonly annotations: Fields;
  readonly location: Location | undefined;
}

/** The objects of manifests that have been accepted, each with the line on which its document starts. */
export function objectsIn(files: readonly ManifestFile[], namespace = 'default'): ManifestObject[] {
  return files.flatMap(({ path, text }) => {
    const lines = text.split(/\r\n?|\n/);
    return [...new ManifestDocuments(text, path, DEFAULT_LIMITS)].flatMap((document) => {
      const line = Number(/\d+$/.exec(document.place())?.[0] ?? 1);
      const location = path === STDIO ? helmSource(lines, line) : { file: path, line };
      return itemsOf(document.value).map((object) => {
        const [kind = '', name = ''] = [textAt(object, 'kind'), textAt(object, 'metadata', 'name')];
        const annotations = valueAt(object, 'metadata', 'annotations');
        const subject = `${kind} ${textAt(object, 'metadata', 'namespace') ?? namespace}/${name}`;
        return { subject, annotations: isFields(annotations) ? annotations : {}, location };
      });
    });
  });
}

function itemsOf(value: unknown): unknown[] {
  const items = isList(value) ? value : valueAt(value, 'items');
  return isList(items) ? items.flatMap(itemsOf) : [value];
}

/** `helm template` names each document's template in a comment above it. The template's own lines are not known. */
function helmSource(lines: readonly string[], line: number): Location | undefined {
  for (let above = line - 2; /^\s*(?:#|$)/.test(lines[above] ?? '---'); above--) {
    const file = /^# Source: (.+)/.exec(lines[above] ?? '')?.[1];
    if (file !== undefined) return { file, line: 1 };
  }
  return undefined;
}

import { InputError } from '../../engine/base/input-error.js';
import { isRecord } from '../platform/schema/inspect.js';

/** No question has these fields, and every Kubernetes object or list has one of them. */
const OBJECT_FIELDS = ['apiVersion', 'kind', 'items'];

function asRequest(value: unknown): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw InputError.at('INVALID_REQUEST', '', 'The body must be a JSON object');
}

/** The fields in a question's body, which is a JSON request or, for a question that takes one, a manifest. */
export function fieldsInBody(
  text: string,
  takesManifest: boolean,
  parseJson: (text: string) => unknown,
): Record<string, unknown> {
  if (!takesManifest) return asRequest(parseJson(text));
  if (!/^\s*(\{|$)/.test(text)) return { manifest: text };
  let value: Record<string, unknown>;
  try {
    value = asRequest(parseJson(text));
  } catch (error) {
    // Several objects in a row, or YAML that starts with a brace, are no JSON but may be a manifest.
    const isBrokenRequest = /^\s*\{\s*"(?!apiVersion"|kind"|items"|metadata"|spec")/.test(text);
    if (isBrokenRequest) throw error;
    return { manifest: text };
  }
  return !('manifest' in value) && OBJECT_FIELDS.some((field) => field in value) ? { manifest: text } : value;
}

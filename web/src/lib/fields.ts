// A form as a table of fields, whose text is read only when it is submitted.
import type { Spelling } from './spellings.js';

export interface Field {
  key: string;
  label: string;
  spelling: Spelling;
  placeholder?: string;
  required?: boolean;
  /** Makes it a menu, with these labels by value. */
  options?: Readonly<Record<string, string>>;
  /** Makes it a text area. */
  rows?: number;
  /** Makes it an editor of YAML or JSON. */
  isManifest?: boolean;
  /** The names that are offered while typing. */
  suggests?: 'nodes' | 'pools' | 'instanceTypes' | 'workloads';
}

export type Values = Readonly<Record<string, unknown>>;
export type Texts = Readonly<Record<string, string>>;

export function textsOf(fields: readonly Field[], values: Values): Texts {
  return Object.fromEntries(
    fields.map(({ key, spelling }) => [key, values[key] == null ? '' : spelling.write(values[key] as never)]),
  );
}

function valueOf({ key, label, spelling }: Field, texts: Texts): unknown {
  const typed = texts[key] ?? '';
  try {
    return typed.trim() === '' ? undefined : spelling.read(spelling.keepsSpaces ? typed : typed.trim());
  } catch (error) {
    throw new Error(`${label}: ${(error as Error).message}`, { cause: error });
  }
}

/** An empty field is left out. */
export function valuesOf(fields: readonly Field[], texts: Texts): Values {
  const entries = fields.map((field) => [field.key, valueOf(field, texts)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const isMapping = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The JSON Merge Patch that turns one value into another; undefined where they are equal. */
function difference(before: unknown, after: unknown): unknown {
  if (!isMapping(before) || !isMapping(after)) {
    return JSON.stringify(before) === JSON.stringify(after) ? undefined : (after ?? null);
  }
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const entries = keys.map((key) => [key, difference(before[key], after[key])] as const);
  const changed = entries.filter(([, value]) => value !== undefined);
  return changed.length === 0 ? undefined : Object.fromEntries(changed);
}

/** Only what was edited, so that it keeps what the form lacks, and what someone else has changed meanwhile. */
export function patchOf(fields: readonly Field[], before: Values, texts: Texts): Values {
  const shown = textsOf(fields, before);
  const edited = fields.filter(({ key }) => texts[key] !== shown[key]);
  const stored = Object.fromEntries(edited.map(({ key }) => [key, before[key] ?? undefined]));
  return (difference(stored, valuesOf(edited, texts)) as Values | undefined) ?? {};
}

import { z } from 'zod';
import { readFields } from '../files.js';
import { CliError, type Session } from '../session.js';
import { validated } from '../validated.js';
import type { ManifestObject } from './manifest-objects.js';

const ANNOTATION_PREFIX = 'ignore.stowage/';
const NEEDS_REASON = 'Give the reason why this is accepted';

const asCode = (text: string): string => text.toUpperCase().replaceAll('-', '_');

const suppression = z.strictObject({
  code: z.string().min(1).transform(asCode),
  subject: z.string().min(1).optional(),
  reason: z.string(NEEDS_REASON).trim().min(1, NEEDS_REASON),
});
export type Suppression = z.output<typeof suppression>;

export async function readIgnoreFile(file: string | undefined, session: Session): Promise<Suppression[]> {
  if (file === undefined) return [];
  const fields = await readFields(file, '--ignore-file', session);
  return validated(z.strictObject({ ignore: z.array(suppression) }), fields).ignore;
}

/** `ignore.stowage/CODE: reason`, each for the object that has it. */
export function annotatedIn(objects: readonly ManifestObject[]): Suppression[] {
  return objects.flatMap(({ subject, annotations }) =>
    Object.entries(annotations).flatMap(([key, reason]) => {
      if (!key.startsWith(ANNOTATION_PREFIX)) return [];
      if (typeof reason !== 'string' || reason.trim() === '') throw new CliError(`${subject}, ${key}: ${NEEDS_REASON}`);
      return { code: asCode(key.slice(ANNOTATION_PREFIX.length)), subject, reason: reason.trim() };
    }),
  );
}

export function reasonToIgnore(
  suppressions: readonly Suppression[],
  { code, subject }: { readonly code: string; readonly subject: string | null },
): string | undefined {
  return suppressions.find((each) => each.code === code && (each.subject ?? subject) === subject)?.reason;
}

import { z } from 'zod';
import { InputError } from '../engine/base/input-error.js';
import type { Kind } from '../engine/kubernetes/index.js';
import { decodeChunk } from './chunks/decode-chunk.js';
import { keptKind, withPlainKind } from './kind-names.js';
import type { Fields } from './values.js';

const HEADER_TYPE = { apiVersion: 'stowage/v1', kind: 'SnapshotHeader' };
const OBJECTS_A_PIECE = 200;

/** What an export says of its snapshot, ahead of the objects. */
export interface ExportHeader {
  readonly salt: string;
  readonly kinds: readonly Kind[];
  readonly kubernetesVersion: string | null;
  readonly takenAt: string;
  /** The dump's last heartbeat, which the objects no longer have. */
  readonly heartbeatAt?: string;
}

const headerSchema = z.object({
  apiVersion: z.literal(HEADER_TYPE.apiVersion, 'This export needs a later release of Stowage'),
  salt: z.string().regex(/^[\w+/=-]{1,128}$/),
  kinds: z.array(z.string()).transform((names) => names.flatMap((name) => keptKind(name, undefined) ?? [])),
  kubernetesVersion: z
    .string()
    .regex(/^v?\d+\.\d+[\w.+-]{0,100}$/)
    .nullable(),
  takenAt: z.iso.datetime({ offset: true }),
  heartbeatAt: z.iso.datetime({ offset: true }).optional(),
});

/** A snapshot as text that uploads again: a header, then a List with one object a line. */
export async function* exportSnapshot(
  { salt, kinds, kubernetesVersion, takenAt, heartbeatAt }: ExportHeader,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  format?: number,
): AsyncGenerator<string> {
  yield `${JSON.stringify({ ...HEADER_TYPE, takenAt, heartbeatAt, kubernetesVersion, kinds, salt })}\n`;
  yield '{"apiVersion":"v1","kind":"List","items":[';
  let separator = '\n';
  for await (const chunk of chunks) {
    const objects = decodeChunk(chunk, format);
    for (let start = 0; start < objects.length; start += OBJECTS_A_PIECE) {
      const lines = objects
        .slice(start, start + OBJECTS_A_PIECE)
        .map((object) => JSON.stringify(withPlainKind(object)));
      yield separator + lines.join(',\n');
      separator = ',\n';
    }
  }
  yield '\n]}\n';
}

export function isExportHeader({ apiVersion, kind }: Fields): boolean {
  return kind === HEADER_TYPE.kind && typeof apiVersion === 'string' && apiVersion.startsWith('stowage/');
}

export function readExportHeader(fields: Fields): ExportHeader {
  const result = headerSchema.safeParse(fields);
  if (result.success) return result.data;
  const errors = result.error.issues.map(({ path, message }) => ({
    path: [HEADER_TYPE.kind, ...path].join('.'),
    message,
  }));
  throw new InputError('INVALID_EXPORT', errors);
}

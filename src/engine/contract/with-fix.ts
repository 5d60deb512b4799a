// Apart from the schemas, so that the web console can bundle it without zod.
import type { Fix } from './common.js';

/** The question with a fix applied, ready to be asked again. */
export function withFix<Request extends object>(request: Request, { request: added }: Pick<Fix, 'request'>): Request {
  const merged: Record<string, unknown> = { ...request, ...added };
  for (const list of ['changes', 'patches']) {
    const before: unknown = Reflect.get(request, list);
    if (Array.isArray(before) && Array.isArray(added[list])) merged[list] = before.concat(added[list]);
  }
  return merged as Request;
}

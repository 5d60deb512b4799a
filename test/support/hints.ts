import { expect } from '@jest/globals';
import { withFix } from '../../src/engine/contract/common.js';
import type { Lab } from './engine.js';
import type { Raw } from './objects.js';

export const codesOf = ({ hints }: { hints: { code: string }[] }) => hints.map(({ code }) => code);
export const overTheWire = <T>(value: T) => JSON.parse(JSON.stringify(value)) as T;

/** The first workload's answer, after every fix in it has been sent back and seen to work. */
export function fit(lab: Lab, objects: Raw | Raw[], request: Parameters<Lab['fit']>[1] = {}) {
  const answer = lab.fit(objects, request);
  for (const { fix } of answer.hints) {
    if (fix) expect(lab.fit(objects, withFix(request, overTheWire(fix)))).toMatchObject({ message: null });
  }
  const hint = (code: string) => answer.hints.find((it) => it.code === code);
  return { ...answer, hint, mended: (code: string) => lab.fit(objects, withFix(request, hint(code)?.fix as never)) };
}

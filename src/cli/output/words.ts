import type { WorkloadRef } from '../../engine/contract/common.js';

export { bytes, counted, inWords, listed, money, number, time } from '../../engine/base/words.js';

/** Text from a dump must not move the cursor, start a line of its own, or turn the writing around. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]/g, ' ').replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function moment(isoDate: string): string {
  return `${isoDate.slice(0, 16).replace('T', ' ')} UTC`;
}

export function workloadName({ kind, namespace, name }: WorkloadRef): string {
  return `${kind} ${namespace}/${name}`;
}

import { only } from '../fixes/fix.js';
import { editingSpec, type HintRule, quantitiesOf } from './subject.js';

/** Longer numbers are how the API server spells a fraction, such as `0.1Gi`. */
const MILLIBYTES = /^[1-9]\d{0,5}m$/;

/** `512m` is half a byte. Such a pod fits anywhere, which is why this is worth saying when it does. */
export const memoryInMillibytes: HintRule = (subject) =>
  ['memory', 'ephemeral-storage'].flatMap((resource) => {
    const slips = quantitiesOf(subject.spec, resource).filter(({ text }) => MILLIBYTES.test(text));
    const [first] = slips;
    if (first === undefined) return [];
    const meant = (text: string): string => text.replace('m', 'Mi');
    const edits = slips.map(({ path, text }) => [path, meant(text)] as const);
    const bytes = Number.parseInt(first.text, 10) / 1000;
    return {
      code: 'MEMORY_IN_MILLIBYTES',
      message: `${resource}: ${first.text} is ${bytes} bytes, since "m" means a thousandth. ${meant(first.text)} was probably meant, and this answer leaves no room for that.`,
      remedies: [only(editingSpec(`Give ${resource} in Mi.`, subject, edits))],
      mayHideMore: true,
    };
  });

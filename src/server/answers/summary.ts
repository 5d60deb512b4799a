import { z } from 'zod';
import { number } from '../../engine/base/words.js';
import type { AnswerOf, QuestionName } from '../../engine/contract/catalog.js';
import { type Assuming, assumptionsOf, headlineOf, type Naming, subjectOf } from '../../engine/headline/index.js';

/** A summary is in every row of a list, and must not grow with the question. */
const MOST_ASSUMPTIONS = 10;
const LONGEST_TEXT = 300;

export const planSummary = z
  .object({
    subject: z.string().describe('What was asked, such as "Drain of node-1".'),
    safety: z.enum(['SAFE', 'CAUTION', 'DANGER']).meta({
      id: 'Safety',
      description: 'SAFE is a yes with no downtime, no lasting harm, no assumed change and a sound snapshot.',
    }),
    headline: z.string().describe('The result and what speaks against it, as the command line and the console say it.'),
    assumptions: z.array(z.string()).describe('The first ten what-if changes and patches, in words.'),
    warnings: z.int().describe('How many warnings the answer has.'),
  })
  .meta({ id: 'PlanSummary', description: 'A saved plan in words, as it stood when it was saved.' });
export type PlanSummary = z.output<typeof planSummary>;

const brief = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** `request` is the one that is stored, without secret fields. */
export function summaryOf<Name extends QuestionName>(
  name: Name,
  request: Assuming & Naming,
  answer: AnswerOf<Name>,
  savedAt = Date.now(),
): PlanSummary {
  const ageSeconds = (savedAt - Date.parse(answer.snapshot.takenAt)) / 1000;
  const { severity, text } = headlineOf(name, answer, { request, ageSeconds });
  const all = assumptionsOf(request);
  const rest = all.length > MOST_ASSUMPTIONS ? [`And ${number(all.length - MOST_ASSUMPTIONS)} more`] : [];
  return {
    subject: brief(subjectOf(name, answer, request)),
    safety: severity,
    headline: brief(text),
    assumptions: [...all.slice(0, MOST_ASSUMPTIONS).map(brief), ...rest],
    warnings: answer.warnings.length,
  };
}

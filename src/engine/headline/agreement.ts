import { counted, number } from '../base/words.js';
import type { AgreementAnswer } from '../contract/agreement.js';
import type { Outcome } from './outcomes.js';

/** A snapshot with no fact to check proves nothing. */
export function agreementOutcome({ checks }: AgreementAnswer): Outcome {
  const checked = checks.reduce((sum, check) => sum + check.checked, 0);
  const agreed = checks.reduce((sum, check) => sum + check.agreed, 0);
  return {
    severity: checked > 0 && agreed === checked ? 'SAFE' : 'CAUTION',
    text: `The model agrees with ${number(agreed)} of ${counted(checked, 'fact')} in the snapshot`,
  };
}

import type { JSX } from 'preact';
import { useQuestion } from '../../api/use-question.js';
import { Answer } from '../../ui/answer.js';
import { AgreementResult } from './agreement-result.js';

export function AgreementView(): JSX.Element {
  return <Answer question={useQuestion('agreement', {})}>{(answer) => <AgreementResult answer={answer} />}</Answer>;
}

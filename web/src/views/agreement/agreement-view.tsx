import type { JSX } from 'preact';
import { ScopeContext, useScope } from '../../api/scope.js';
import { useQuestion } from '../../api/use-question.js';
import { Answer } from '../../ui/answer.js';
import { AgreementResult } from './agreement-result.js';

function Agreement(): JSX.Element {
  return <Answer question={useQuestion('agreement', {})}>{(answer) => <AgreementResult answer={answer} />}</Answer>;
}

/** It is about the snapshot as it was taken, and so takes no what-if. */
export function AgreementView(): JSX.Element {
  return (
    <ScopeContext.Provider value={{ ...useScope(), changes: [] }}>
      <Agreement />
    </ScopeContext.Provider>
  );
}

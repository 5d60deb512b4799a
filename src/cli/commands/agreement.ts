import type { Command } from 'commander';
import { addQuestionFlags, answer, type QuestionFlags } from '../question.js';
import { agreementReport } from '../reports/agreement.js';
import type { Session } from '../session.js';

export function addAgreement(program: Command, session: Session): void {
  const command = program.command('agreement').description('Tell how far Stowage can be believed on this cluster');
  addQuestionFlags(command).action((flags: QuestionFlags) =>
    answer(
      {
        name: 'agreement',
        request: () => ({}),
        report: agreementReport,
        isYes: ({ disagreements }) => disagreements.length === 0,
      },
      flags,
      session,
    ),
  );
}

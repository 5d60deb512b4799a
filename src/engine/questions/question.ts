import type { answerFields } from '../contract/common.js';
import type { Session } from '../simulation/session.js';

/** An answer without what every answer has. */
export type Body<Answer> = Omit<Answer, keyof typeof answerFields>;

/** Answers from a session in which the request's `changes` have been applied. It may change the cluster freely. */
export type Question<Request, Answer> = (session: Session, request: Request) => Body<Answer>;

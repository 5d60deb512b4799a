import type { AnswerOf, QuestionName, RequestOf } from '../../engine/contract/catalog.js';

/** Whatever answers questions about one cluster: a server, or the engine on a dump. */
export interface Planner {
  /** The namespace of the kubeconfig context that named the cluster. */
  readonly defaultNamespace?: string | undefined;
  /** The latest time at which a dump can have been taken, in milliseconds since the epoch. */
  readonly takenBy?: number;
  ask<Name extends QuestionName>(name: Name, request: RequestOf<Name>): Promise<AnswerOf<Name>>;
  /** Where a saved plan can be seen. */
  linkTo?(planId: string): string;
}

/** A message without the scheduler's clause on preemption, which doubles its length and seldom tells anything. */
export function withoutPreemptionClause(message: string): string {
  return message.replace(/(?<=\.) (?:no new claims to deallocate, )?preemption: (?!found)[^.]*\./g, '');
}

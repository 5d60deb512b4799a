type Undo = () => void;
type Step = (target: unknown, key: unknown, before: unknown) => void;

function restoreField<T, K extends keyof T>(target: T, key: K, before: T[K]): void {
  target[key] = before;
}

function restoreEntry<K, V>(map: Map<K, V>, key: K, before: V | undefined): void {
  if (before === undefined) map.delete(key);
  else map.set(key, before);
}

function restoreMember<T>(set: Set<T>, item: T, wasMember: boolean): void {
  if (wasMember) set.add(item);
  else set.delete(item);
}

export interface Fork {
  /** Keeps the fork's changes when its work returns. They become the enclosing fork's, and are undone with that. */
  commit(): void;
}

/** The undo log behind forks. Every change to a built cluster goes through it, so no question can leak into the next. */
export class Journal {
  /** Each write leaves three arguments and then their step. A closure for each would make much more garbage. */
  private readonly undos: unknown[] = [];
  private readonly finalUndos: Undo[] = [];
  private depth = 0;

  /**
   * Runs `work`, then reverts all that it changed, unless it commits and does not throw. Forks nest, so a search can
   * try a step and keep it:
   *
   *     for (const node of candidates) cluster.fork((fork) => (canRemove(node) ? fork.commit() : undefined));
   */
  fork<T>(work: (fork: Fork) => T): T {
    let mark = this.undos.length;
    const isOutermost = this.depth++ === 0;
    const outcome = { committed: false };
    try {
      const result = work({
        commit() {
          if (isOutermost) throw new Error('The outermost fork cannot commit: the next question would see its changes');
          outcome.committed = true;
        },
      });
      if (outcome.committed) mark = this.undos.length;
      return result;
    } finally {
      const { undos } = this;
      while (undos.length > mark) (undos.pop() as Step)(undos.pop(), undos.pop(), undos.pop());
      if (--this.depth === 0) while (this.finalUndos.length > 0) this.finalUndos.pop()?.();
    }
  }

  /** False while a cluster is being built, when there is nothing to go back to. */
  get recording(): boolean {
    return this.depth > 0;
  }

  onRevert(undo: Undo): void {
    this.record(undo, null, null, null);
  }

  /** For additions that change no answer, and that are worth keeping until the outermost fork ends. */
  onLastRevert(undo: Undo): void {
    if (this.recording) this.finalUndos.push(undo);
  }

  set<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void {
    const before = target[key];
    if (before === value) return;
    target[key] = value;
    this.record(restoreField<T, K>, target, key, before);
  }

  put<K, V>(map: Map<K, V>, key: K, value: V): void {
    const before = map.get(key);
    map.set(key, value);
    this.record(restoreEntry<K, V>, map, key, before);
  }

  /** A set's order is not restored, so whatever depends on order must sort. */
  add<T>(set: Set<T>, item: T): void {
    const { size } = set;
    if (set.add(item).size > size) this.record(restoreMember<T>, set, item, false);
  }

  delete<T>(set: Set<T>, item: T): void {
    if (set.delete(item)) this.record(restoreMember<T>, set, item, true);
  }

  private record<T, K, V>(step: (target: T, key: K, before: V) => void, target: T, key: K, before: V): void {
    if (this.recording) this.undos.push(before, key, target, step);
  }
}

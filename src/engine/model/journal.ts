type Undo = () => void;

export interface Fork {
  /** Keeps the fork's changes when its work returns. They become the enclosing fork's, and are undone with that. */
  commit(): void;
}

/** The undo log behind forks. Every change to a built cluster goes through it, so no question can leak into the next. */
export class Journal {
  private readonly undos: Undo[] = [];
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
      while (this.undos.length > mark) this.undos.pop()?.();
      if (--this.depth === 0) while (this.finalUndos.length > 0) this.finalUndos.pop()?.();
    }
  }

  /** False while a cluster is being built, when there is nothing to go back to. */
  get recording(): boolean {
    return this.depth > 0;
  }

  onRevert(undo: Undo): void {
    if (this.recording) this.undos.push(undo);
  }

  /** For additions that change no answer, and that are worth keeping until the outermost fork ends. */
  onLastRevert(undo: Undo): void {
    if (this.recording) this.finalUndos.push(undo);
  }

  set<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void {
    const before = target[key];
    if (before === value) return;
    target[key] = value;
    this.onRevert(() => {
      target[key] = before;
    });
  }

  put<K, V>(map: Map<K, V>, key: K, value: V): void {
    const before = map.get(key);
    map.set(key, value);
    this.onRevert(() => (before === undefined ? map.delete(key) : map.set(key, before)));
  }

  /** A set's order is not restored, so whatever depends on order must sort. */
  add<T>(set: Set<T>, item: T): void {
    const { size } = set;
    if (set.add(item).size > size) this.onRevert(() => set.delete(item));
  }

  delete<T>(set: Set<T>, item: T): void {
    if (set.delete(item)) this.onRevert(() => set.add(item));
  }
}

type Undo = () => void;

/** The undo log behind forks. Every change to a built cluster goes through it, so no question can leak into the next. */
export class Journal {
  private readonly undos: Undo[] = [];
  private readonly finalUndos: Undo[] = [];
  private depth = 0;

  /** Runs `work`, then reverts all that it changed, also if it throws. Forks nest. */
  fork<T>(work: () => T): T {
    const mark = this.undos.length;
    this.depth++;
    try {
      return work();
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

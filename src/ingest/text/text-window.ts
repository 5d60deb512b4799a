/** Counting lines takes a noticeable share of the time, and no editor opens a file this large. */
const LAST_COUNTED_CHARACTER = 32 * 1024 * 1024;
const NOT_BLANK = /[^ \t\r\n\uFEFF]/g;

/** The part of a text stream that is being read. Everything before `at` is let go when it grows. */
export class TextWindow {
  text = '';
  at = 0;
  private dropped = 0;
  private droppedLines = 0;

  constructor(private readonly pieces: AsyncIterator<string, void>) {}

  /** How much of the stream lies before `at`. */
  get position(): number {
    return this.dropped + this.at;
  }

  get remaining(): number {
    return this.text.length - this.at;
  }

  /** Doubles what lies ahead, so that searching it again from `at` stays linear. False at the end of the stream. */
  async grow(): Promise<boolean> {
    const parts = [this.text.slice(this.at)];
    let added = 0;
    while (added <= this.remaining) {
      const piece = await this.pieces.next();
      if (piece.done === true) break;
      parts.push(piece.value);
      added += piece.value.length;
    }
    if (added === 0) return false;
    if (this.dropped < LAST_COUNTED_CHARACTER) this.droppedLines += countLines(this.text, this.at);
    this.dropped += this.at;
    this.text = parts.join('');
    this.at = 0;
    return true;
  }

  /** The next `length` characters, or as many as are left. */
  async peek(length: number): Promise<string> {
    while (this.remaining < length) if (!(await this.grow())) break;
    return this.text.slice(this.at, this.at + length);
  }

  /** Moves to the next character that is not blank and returns it; empty at the end. */
  async skipBlanks(): Promise<string> {
    do {
      NOT_BLANK.lastIndex = this.at;
      this.at = NOT_BLANK.test(this.text) ? NOT_BLANK.lastIndex - 1 : this.text.length;
    } while (this.remaining === 0 && (await this.grow()));
    return this.text.charAt(this.at);
  }

  /** Moves past the next `marker`, however far off, without holding what lies before it. False if there is none. */
  async skipPast(marker: string): Promise<boolean> {
    do {
      const found = this.text.indexOf(marker, this.at);
      if (found >= 0) {
        this.at = found + marker.length;
        return true;
      }
      this.at = Math.max(this.at, this.text.length - marker.length);
    } while (await this.grow());
    this.at = this.text.length;
    return false;
  }

  /** Names a place for a person, counting from `at`. */
  place(offset = 0): string {
    const index = this.at + offset;
    if (this.dropped >= LAST_COUNTED_CHARACTER) return `character ${this.dropped + index + 1}`;
    return `line ${this.droppedLines + countLines(this.text, index) + 1}`;
  }
}

/** The line breaks before `end`. */
export function countLines(text: string, end: number): number {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

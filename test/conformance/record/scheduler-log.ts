import { closeSync, openSync, readFileSync } from 'node:fs';

export interface LogEntry {
  readonly message: string;
  readonly fields: Readonly<Record<string, string | undefined>>;
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const ENTRY = new RegExp(String.raw`\] (${QUOTED})(.*)`);
const FIELD = new RegExp(String.raw` (\w+)=(${QUOTED}|\S+)`, 'g');

const unquote = (text: string): string => (text.startsWith('"') ? (JSON.parse(text) as string) : text);

/** Follows kube-scheduler's structured log. */
export class SchedulerLog {
  private readonly file: number;
  private readonly byPod = new Map<string, LogEntry[]>();
  private unfinishedLine = '';

  constructor(path: string) {
    this.file = openSync(path, 'r');
  }

  /** Everything that has been logged about a pod, given as namespace/name. */
  about(pod: string): readonly LogEntry[] {
    const lines = (this.unfinishedLine + readFileSync(this.file, 'utf8')).split('\n');
    this.unfinishedLine = lines.pop() ?? '';
    for (const line of lines) this.add(line);
    return this.byPod.get(pod) ?? [];
  }

  close(): void {
    closeSync(this.file);
  }

  private add(line: string): void {
    const [, message, rest = ''] = ENTRY.exec(line) ?? [];
    const fields = Object.fromEntries(
      [...rest.matchAll(FIELD)].map(([, key = '', value = '']) => [key, unquote(value)]),
    );
    const pod = fields.pod ?? fields.preemptor;
    if (!message || !pod) return;
    this.byPod.set(pod, [...(this.byPod.get(pod) ?? []), { message: unquote(message), fields }]);
  }
}

import { dump } from 'js-yaml';
import { renderMarkdown } from './output/markdown.js';
import type { Report } from './output/report.js';
import { renderText } from './output/text.js';
import { printable } from './output/words.js';

export const EXIT = { yes: 0, no: 1, error: 2, interrupted: 130 } as const;
export const FORMATS = ['text', 'wide', 'json', 'yaml', 'markdown'] as const;
/** These list what a gate has checked, so only a question has them. */
export const GATE_FORMATS = ['sarif', 'junit'] as const;
export type Format = (typeof FORMATS | typeof GATE_FORMATS)[number];

const WIDEST = 120;
const ERASE_LINE = '\r\x1b[K';

export interface OutputStream {
  write(content: string | Uint8Array): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

/** The part of a process that the command line uses. */
export interface Terminal {
  readonly stdin: AsyncIterable<Uint8Array> & { readonly isTTY?: boolean };
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  readonly env: Readonly<Record<string, string | undefined>>;
  once?(signal: 'SIGINT', listener: () => void): unknown;
  off?(signal: 'SIGINT', listener: () => void): unknown;
}

export interface ManifestFile {
  readonly path: string;
  readonly text: string;
}

/** A failure that its message explains in full. */
export class CliError extends Error {}

/** The end of a command that has tidied up after Ctrl-C. */
export class Interrupted extends Error {}

/** One run of the command line. Answers go to stdout, and all else to stderr. */
export class Session {
  exitCode: number = EXIT.yes;
  /** What `-f` has read, so that a finding can be traced to its file. */
  readonly manifests: ManifestFile[] = [];
  private isStdinTaken = false;
  private showsProgress = false;

  constructor(readonly terminal: Terminal) {}

  /** An empty variable counts as unset, as a pipeline's undefined secrets are. */
  variable(name: string): string | undefined {
    const value = this.terminal.env[name]?.trim();
    return value === '' ? undefined : value;
  }

  takeStdin(): AsyncIterable<Uint8Array> {
    if (this.isStdinTaken) throw new CliError('Only one flag can read standard input');
    this.isStdinTaken = true;
    if (this.terminal.stdin.isTTY === true) this.note('Reading standard input; end it with Ctrl-D.');
    return this.terminal.stdin;
  }

  print(format: Format, data: unknown, report: (isWide: boolean) => Report): void {
    this.write(this.render(format, data, report));
  }

  write(text: string): void {
    this.endProgress();
    this.terminal.stdout.write(text);
  }

  /** Shows what is going on, in a line that the next output replaces. Only a terminal gets it. */
  progress(text: string): void {
    if (this.terminal.stderr.isTTY !== true) return;
    this.terminal.stderr.write(ERASE_LINE + printable(text));
    this.showsProgress = true;
  }

  note(...lines: readonly string[]): void {
    this.endProgress();
    this.terminal.stderr.write(lines.map((line) => `${printable(line)}\n`).join(''));
  }

  private endProgress(): void {
    if (this.showsProgress) this.terminal.stderr.write(ERASE_LINE);
    this.showsProgress = false;
  }

  private render(format: Format, data: unknown, report: (isWide: boolean) => Report): string {
    if (format === 'sarif' || format === 'junit') throw new CliError(`This command has no -o ${format}`);
    if (format === 'json') return `${JSON.stringify(data, null, 2)}\n`;
    if (format === 'yaml') return dump(data, { noRefs: true, skipInvalid: true, lineWidth: -1 });
    if (format === 'markdown') return renderMarkdown(report(false));
    const { isTTY = false, columns = 0 } = this.terminal.stdout;
    const hasColour = isTTY && this.variable('NO_COLOR') === undefined && this.variable('TERM') !== 'dumb';
    // Off a terminal nothing is wrapped, so that a message can be found with grep.
    const width = isTTY && columns > 0 ? Math.min(columns, WIDEST) : Infinity;
    return renderText(report(format === 'wide'), { hasColour, width });
  }
}

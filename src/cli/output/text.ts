import { styleText } from 'node:util';
import wrapAnsi from 'wrap-ansi';
import { isEmpty, textOf, type Block, type Cell, type Item, type Report, type Row, type Tone } from './report.js';
import { printable } from './words.js';

type Style = 'bold' | 'dim' | 'green' | 'red' | 'yellow' | 'underline';

const STYLES: Readonly<Record<Tone, Style>> = { good: 'green', bad: 'red', doubt: 'yellow', faint: 'dim' };
const MARKS: Readonly<Record<Tone, string>> = { good: '✓', bad: '✗', doubt: '!', faint: '·' };
const INDENT = '  ';
const GAP = '  ';
const NARROWEST_TEXT = 24;

export interface TextOptions {
  readonly hasColour: boolean;
  readonly width: number;
}

export function renderText(report: Report, options: TextOptions): string {
  const layout = new TextLayout(options);
  const lines: string[] = [];
  let previous: Block | undefined;
  let indent = '';
  for (const block of report.filter((each) => !isEmpty(each))) {
    if (previous !== undefined && previous.type !== 'heading') lines.push('');
    if (block.type === 'heading') indent = INDENT;
    for (const line of layout.block(block, indent)) lines.push(line.trimEnd());
    previous = block;
  }
  return `${lines.join('\n')}\n`;
}

class TextLayout {
  constructor(private readonly options: TextOptions) {}

  block(block: Block, indent: string): string[] {
    switch (block.type) {
      case 'verdict':
        return [
          ...this.wrap(
            block.text,
            `${this.paint(MARKS[block.tone], STYLES[block.tone])} `,
            2,
            'bold',
            STYLES[block.tone],
          ),
          ...(block.detail === undefined ? [] : this.wrap(block.detail, INDENT, 2)),
        ];
      case 'heading':
        return this.wrap(block.text, '', 0, 'bold');
      case 'text':
        return this.cell({ text: block.text, tone: block.tone }, indent, indent.length);
      case 'items':
        return block.items.flatMap((item) => this.item(item, indent));
      case 'table': {
        const header = block.columns.map((column): Cell => ({ text: column.toUpperCase(), tone: 'faint' }));
        const omitted: Row[] = block.omitted === undefined ? [] : [[{ text: block.omitted, tone: 'faint' }]];
        return this.rows([header, ...block.rows, ...omitted], indent);
      }
      case 'commands':
        return block.lines.map((line) => (block.isBare === true ? '' : INDENT) + printable(line));
      case 'footer':
        return [
          ...block.lines.flatMap((line) => this.wrap(line, '', 0, 'dim')),
          ...(block.link === undefined ? [] : [`Saved as ${this.paint(printable(block.link), 'underline')}`]),
        ];
    }
  }

  private item({ text, tone, details = [] }: Item, indent: string): string[] {
    const mark = tone === undefined ? '•' : this.paint(MARKS[tone], STYLES[tone]);
    return [
      ...this.wrap(text, `${indent}${mark} `, indent.length + 2),
      ...this.rows(details, indent + INDENT + INDENT),
    ];
  }

  /** Aligns all cells but each row's last, which takes the rest of the width. */
  private rows(rows: readonly Row[], indent: string): string[] {
    const widths: number[] = [];
    for (const row of rows) {
      row.slice(0, -1).forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, textOf(cell).length)));
    }
    return rows.flatMap((row) => {
      let [lead, leadWidth] = [indent, indent.length];
      row.slice(0, -1).forEach((cell, column) => {
        const padded = printable(textOf(cell)).padEnd(widths[column] ?? 0) + GAP;
        lead += typeof cell === 'string' ? padded : this.paint(padded, STYLES[cell.tone]);
        leadWidth += padded.length;
      });
      const last = row.at(-1) ?? '';
      return this.cell(typeof last === 'string' ? { text: last } : last, lead, leadWidth);
    });
  }

  private cell({ text, tone }: { text: string; tone?: Tone | undefined }, lead: string, leadWidth: number): string[] {
    return this.wrap(text, lead, leadWidth, ...(tone === undefined ? [] : [STYLES[tone]]));
  }

  /** Breaks text between words, with later lines under the first. `lead` may hold colours, so its width is given. */
  private wrap(text: string, lead: string, leadWidth: number, ...styles: Style[]): string[] {
    const room = Math.max(this.options.width - leadWidth, NARROWEST_TEXT);
    const lines = wrapAnsi(printable(text), room).split('\n');
    return lines.map((each, index) => (index === 0 ? lead : ' '.repeat(leadWidth)) + this.paint(each, ...styles));
  }

  private paint(text: string, ...styles: Style[]): string {
    if (!this.options.hasColour || text === '') return text;
    return styles.reduce((painted, style) => styleText(style, painted, { validateStream: false }), text);
  }
}

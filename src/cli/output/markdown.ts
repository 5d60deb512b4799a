import { isEmpty, textOf, type Block, type Item, type Report, type Row, type Tone } from './report.js';
import { printable } from './words.js';

const MARKS: Readonly<Record<Tone, string>> = { good: '✅ ', bad: '❌ ', doubt: '⚠️ ', faint: '' };

/** GitHub-flavoured Markdown, for a comment on a pull request. */
export function renderMarkdown(report: Report): string {
  return `${report.flatMap((block) => (isEmpty(block) ? [] : linesOf(block).join('\n'))).join('\n\n')}\n`;
}

function linesOf(block: Block): string[] {
  switch (block.type) {
    case 'verdict':
      return [
        `### ${MARKS[block.tone]}${escape(block.text)}`,
        ...(block.detail === undefined ? [] : ['', escape(block.detail)]),
      ];
    case 'heading':
      return [`#### ${escape(block.text)}`];
    case 'text':
      return [escape(block.text)];
    case 'items':
      return block.items.flatMap(itemLines);
    case 'table':
      return [
        tableRow(block.columns),
        `|${' --- |'.repeat(block.columns.length)}`,
        ...block.rows.map(tableRow),
        ...(block.omitted === undefined ? [] : ['', escape(block.omitted)]),
      ];
    case 'commands': {
      const lines = block.lines.map(printable);
      const runs = lines.flatMap((line) => line.match(/`+/g) ?? []);
      const fence = '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), 3));
      return [`${fence}sh`, ...lines, fence];
    }
    case 'footer': {
      const link = block.link === undefined ? [] : [`[See the saved plan](<${encodeURI(block.link)}>)`];
      return [`<sub>${[...block.lines.map(escape), ...link].join(' ')}</sub>`];
    }
  }
}

function itemLines({ text, tone = 'faint', details = [] }: Item): string[] {
  const detailLines = details.map((row) => row.map((cell) => escape(textOf(cell))).filter((cell) => cell !== ''));
  return [`- ${MARKS[tone]}${escape(text)}`, ...detailLines.map((cells) => `  - ${cells.join(' · ')}`)];
}

function tableRow(row: Row): string {
  return `| ${row.map((cell) => escape(textOf(cell))).join(' | ')} |`;
}

/** Keeps text from becoming markup, a link or a mention. GitHub finds the last two even after a backslash. */
function escape(text: string): string {
  return printable(text)
    .trim()
    .replace(/[\\`*_[\]<>|~&#$]|^[-+]|(?<=^\d+)[.)](?= )/g, '\\$&')
    .replace(/@|:(?=\/\/)|www(?=\.)/gi, '$&&#8203;');
}

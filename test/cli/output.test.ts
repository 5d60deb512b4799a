import { describe, expect, test } from '@jest/globals';
import { duration } from '../../src/cli/flags.js';
import { renderMarkdown } from '../../src/cli/output/markdown.js';
import { items, section, table, type Report } from '../../src/cli/output/report.js';
import { renderText } from '../../src/cli/output/text.js';
import { time } from '../../src/cli/output/words.js';
import { tryRow } from '../../src/cli/reports/common.js';

const plain = { hasColour: false, width: Infinity };
const everywhere = (text: string): Report => [
  { type: 'verdict', tone: 'bad', text, detail: text },
  ...section(text, items([{ text, details: [[text, text]] }]), table(['Name'], [[text]])),
  { type: 'footer', lines: [text] },
];

describe('text', () => {
  test('aligns columns, and wraps the last under itself', () => {
    const rows = [
      ['a', 'one two three four five six seven'],
      ['longer', 'eight'],
      ['c', 'nine'],
    ];
    expect(renderText(section('Nodes', table(['Node', 'Why'], rows, 2)), { ...plain, width: 36 }).split('\n')).toEqual([
      'Nodes',
      '  NODE    WHY',
      '  a       one two three four five',
      '          six seven',
      '  longer  eight',
      '  … and 1 more (-o wide)',
      '',
    ]);
  });

  test('lets no name from a dump control the terminal', () => {
    const text = renderText([...everywhere('a\x1b[2J\nb\u202E'), { type: 'commands', lines: ['a\x1b[2J\nb'] }], plain);
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202E]/u);
    expect(text).not.toMatch(/^b/m);
  });
});

describe('Markdown', () => {
  test('keeps names from a dump as text', () => {
    const markdown = renderMarkdown(everywhere('<img>|[a](b)`c`@all'));
    expect(markdown.split('\\<img\\>\\|\\[a\\](b)\\`c\\`@&#8203;all')).toHaveLength(9);
  });

  test('fences a command with more backticks than it has', () => {
    expect(renderMarkdown([{ type: 'commands', lines: ['a ```'] }])).toBe('````sh\na ```\n````\n');
  });
});

test('a flag to try is one word for a shell, whatever the names in it', () => {
  const fields = { changes: [{ cordon: { node: "a'; rm x #" } }] };
  const [, json = ''] = /^--with='([^' ]*)'$/.exec(String(tryRow(fields)[1])) ?? [];
  expect(JSON.parse(json)).toEqual(fields);
});

test.each([
  ['0s', 0],
  ['1.5s', 1.5],
  ['2m5s', 125],
  ['1h30m', 5400],
])('%s is %d seconds, both ways', (text, seconds) => {
  expect([duration(text), time(seconds)]).toEqual([seconds, text]);
});

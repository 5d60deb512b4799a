export type Tone = 'good' | 'bad' | 'doubt' | 'faint';

export type Cell = string | { readonly text: string; readonly tone: Tone };
export type Row = readonly Cell[];

export interface Item {
  readonly text: string;
  readonly tone?: Tone;
  /** Lines under it. Those with several cells are aligned. */
  readonly details?: readonly Row[];
}

/** What a report says, apart from how it looks. All its text is plain, and each renderer escapes it. */
export type Block =
  | { readonly type: 'verdict'; readonly tone: Tone; readonly text: string; readonly detail?: string }
  | { readonly type: 'heading'; readonly text: string }
  | { readonly type: 'text'; readonly text: string; readonly tone?: Tone }
  | { readonly type: 'items'; readonly items: readonly Item[] }
  | {
      readonly type: 'table';
      readonly columns: readonly string[];
      readonly rows: readonly Row[];
      readonly omitted?: string;
    }
  | { readonly type: 'commands'; readonly lines: readonly string[]; readonly isBare?: boolean }
  | { readonly type: 'footer'; readonly lines: readonly string[]; readonly link?: string };

export type Report = readonly Block[];

export function textOf(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}

export function faint(text: string): Cell {
  return { text, tone: 'faint' };
}

/** A heading with its blocks; nothing if they are all empty. */
export function section(heading: string, ...blocks: readonly Block[]): Block[] {
  const filled = blocks.filter((block) => !isEmpty(block));
  return filled.length === 0 ? [] : [{ type: 'heading', text: heading }, ...filled];
}

export function isEmpty(block: Block): boolean {
  if (block.type === 'items') return block.items.length === 0;
  if (block.type === 'table') return block.rows.length === 0;
  return 'lines' in block ? block.lines.length === 0 : block.text === '';
}

export function table(columns: readonly string[], rows: readonly Row[], most = Infinity): Block {
  return { type: 'table', columns, rows: rows.slice(0, most), omitted: omission(rows.length, most) };
}

export function items(all: readonly Item[], most = Infinity): Block {
  const omitted = omission(all.length, most);
  const tail = omitted === undefined ? [] : [{ text: omitted, tone: 'faint' as const }];
  return { type: 'items', items: [...all.slice(0, most), ...tail] };
}

export function someRows(rows: readonly Row[], most: number): Row[] {
  const omitted = omission(rows.length, most);
  return omitted === undefined ? [...rows] : [...rows.slice(0, most), [faint(omitted)]];
}

function omission(total: number, most: number): string | undefined {
  return total > most ? `… and ${(total - most).toLocaleString('en')} more (-o wide)` : undefined;
}

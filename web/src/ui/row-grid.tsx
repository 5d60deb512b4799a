import type { ComponentChildren, HTMLAttributes, JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';

const ROW_HEIGHT = 32;
const SPARE_ROWS = 8;

interface Props<Row> {
  label: string;
  class: string;
  rows: readonly Row[];
  /** The most rows that show at once. */
  height: number;
  header?: ComponentChildren;
  /** Shown under the grid, for the row that was last clicked or moved to. */
  detail?: (row: Row) => ComponentChildren;
  isSelected?: (row: Row) => boolean;
  onToggle?: (row: Row) => void;
  children: (row: Row) => ComponentChildren;
}

/** A table that draws only the rows in view. It is one tab stop, with the arrow keys inside. */
export function RowGrid<Row>(props: Props<Row>): JSX.Element {
  const { rows, height, header, detail, isSelected, onToggle, children } = props;
  const id = useId();
  const viewport = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const [active, setActive] = useState<{ rows: readonly Row[]; index: number }>();
  const activeIndex = active?.rows === rows ? active.index : -1;
  const activeRow = rows[activeIndex];
  const first = Math.max(Math.min(topRow, rows.length - height) - SPARE_ROWS, 0);
  const headerRows = header ? 1 : 0;

  const onKeyDown = (event: KeyboardEvent): void => {
    const all = rows.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: height, PageUp: -height, End: all, Home: -all }[event.key];
    if (step !== undefined) {
      const index = Math.max(Math.min(activeIndex + step, all - 1), 0);
      const top = Math.min(
        Math.max(viewport.current?.scrollTop ?? 0, (index + 1 - height) * ROW_HEIGHT),
        index * ROW_HEIGHT,
      );
      viewport.current?.scrollTo({ top });
      setActive({ rows, index });
    } else if ((event.key === ' ' || event.key === 'Enter') && activeRow !== undefined) onToggle?.(activeRow);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <div
        ref={viewport}
        class={`grid ${props.class}`}
        style={{ maxHeight: (height + headerRows) * ROW_HEIGHT }}
        role="grid"
        tabIndex={0}
        aria-label={props.label}
        aria-rowcount={rows.length + headerRows}
        aria-multiselectable={isSelected && true}
        aria-activedescendant={activeRow === undefined ? undefined : `${id}-${activeIndex}`}
        onKeyDown={onKeyDown}
        onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      >
        {header && (
          <div class="grid-row grid-header" role="row" aria-rowindex={1}>
            {header}
          </div>
        )}
        <div role="rowgroup" style={{ height: rows.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
          {rows.slice(first, first + height + 2 * SPARE_ROWS).map((row, offset) => {
            const index = first + offset;
            return (
              <div
                key={index}
                id={`${id}-${index}`}
                class={index === activeIndex ? 'grid-row active' : 'grid-row'}
                role="row"
                aria-rowindex={index + 1 + headerRows}
                aria-selected={isSelected?.(row)}
                onClick={() => {
                  setActive({ rows, index });
                  onToggle?.(row);
                }}
              >
                {children(row)}
              </div>
            );
          })}
        </div>
      </div>
      {rows.length === 0 && <p class="muted">Nothing matches.</p>}
      {detail && activeRow !== undefined && (
        <div class="detail" aria-live="polite">
          {detail(activeRow)}
        </div>
      )}
    </>
  );
}

export function Cell(props: HTMLAttributes<HTMLDivElement>): JSX.Element {
  return <div role="gridcell" {...props} />;
}

export function Heading(props: HTMLAttributes<HTMLDivElement>): JSX.Element {
  return <div role="columnheader" {...props} />;
}

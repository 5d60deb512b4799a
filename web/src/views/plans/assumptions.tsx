import type { JSX } from 'preact';

export function Assumptions({ items }: { items: readonly string[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <ul class="assumptions" aria-label="Assumed changes">
      {items.map((words, index) => (
        <li key={index}>{words}</li>
      ))}
    </ul>
  );
}

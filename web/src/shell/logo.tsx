import type { JSX } from 'preact';

export function Logo(): JSX.Element {
  return (
    <span class="logo">
      <span class="logo-mark" />
      Stowage
    </span>
  );
}

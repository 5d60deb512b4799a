const THEME = 'stowage.theme';

export function restoreTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? '';
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  if (localStorage.getItem(THEME) !== null) localStorage.removeItem(THEME);
  else localStorage.setItem(THEME, matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark');
  restoreTheme();
}

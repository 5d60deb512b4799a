import { render } from 'preact';
import { App } from './shell/app.js';
import { restoreTheme } from './shell/theme.js';

restoreTheme();
render(<App />, document.body);

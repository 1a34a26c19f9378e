import { join } from 'node:path';
import { noticesOf } from '../../../../tooling/presets/notices.js';
import { SITE } from './files.js';

// The stylesheet names the fonts' files, so the bundler does not list them as modules.
const FONTS = ['inter', 'source-serif-4'].map((name) =>
  join(SITE, 'node_modules/@fontsource-variable', name, 'package.json'),
);

/** The notices of the fonts and the bundled packages. The byte order mark names the encoding on hosts that do not. */
export const licencesOf = (modules: Iterable<string>): string => `\uFEFF${noticesOf([...FONTS, ...modules])}`;

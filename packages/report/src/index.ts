export { type Badge, renderBadge } from './render/badge.js';
export { type BodyOptions, renderHtmlBody } from './render/html-body.js';
export { renderHtml, renderHtmlPage } from './render/html-page.js';
export { renderMarkdown } from './render/markdown.js';
export { REPORT_STYLES } from './render/styles.js';
export { renderText, type TextOptions } from './render/text.js';
export type { Block, PlotBlock, Report, Section, Span } from './report.js';

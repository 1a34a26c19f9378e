import type { Report } from '../report.js';
import { escapeMarkup, visibleLine } from './visible.js';
import { displayWidth } from './wrap.js';

/** What a status badge says. */
export interface Badge {
  label: string;
  message: string;
  tone: Report['verdict']['tone'];
}

// White text on each of these has a contrast above 4.5.
const FILLS = { label: '#444c56', good: '#17703f', bad: '#b72f26', unsure: '#8a5a00' } as const;
const PADDING = 7;

/** Near enough to Verdana at 11 pixels. The text is then fitted to this length, whatever font draws it. */
function textLength(text: string): number {
  let length = 0;
  for (const character of text) {
    if (/[ijlftrI .,:;!|'()/-]/.test(character)) length += 4;
    else if (/[mwMW%@]/.test(character)) length += 10.5;
    else length += /[A-Z]/.test(character) ? 7.5 : ([0, 6.8, 11][displayWidth(character)] ?? 0);
  }
  return Math.ceil(length);
}

function half(text: string, left: number, fill: string): { markup: string; right: number } {
  const length = textLength(text);
  const width = length + 2 * PADDING;
  return {
    markup:
      `<rect x="${left}" width="${width}" height="20" fill="${fill}"/>` +
      `<text x="${left + PADDING}" y="14" fill="#fff" textLength="${length}">${escapeMarkup(text)}</text>`,
    right: left + width,
  };
}

/**
 * A status badge for a README, as an SVG file.
 *
 * @example
 * renderBadge({ label: 'floor', message: 'certified', tone: 'good' }); // '<svg …'
 */
export function renderBadge({ label, message, tone }: Badge): string {
  const first = half(visibleLine(label), 0, FILLS.label);
  const second = half(visibleLine(message), first.right, FILLS[tone]);
  const name = escapeMarkup(visibleLine(`${label}: ${message}`));
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${second.right}" height="20" role="img" aria-label="${name}">
<title>${name}</title>
<clipPath id="corners"><rect width="${second.right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#corners)" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">${first.markup}${second.markup}</g>
</svg>
`;
}

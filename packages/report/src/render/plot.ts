import type * as Plotting from '@observablehq/plot';
import type { PlotBlock } from '../report.js';
import { escapeMarkup } from './visible.js';

const TEXT_NODE = 3;
const ELEMENT_NODE = 1;
const NAME_HEIGHT = 16;
const USUAL = { width: 720, marginBottom: 44, color: { type: 'identity' } } as const;
// Keeps a name legible where a rule runs through it.
const HALO = { textStroke: 'var(--plot-background)', textStrokeWidth: 3 };

// A strict content security policy refuses inline styles, and the plot as a whole has one text alternative.
const isKept = ({ name }: Attr): boolean => name !== 'style' && !name.startsWith('aria-');

function attributesOf(element: Element): string {
  return Array.from(element.attributes)
    .filter(isKept)
    .map(({ name, value }) => ` ${name}="${escapeMarkup(value)}"`)
    .join('');
}

/** Written here because DOM implementations differ in what they escape, and labels hold users' text. */
function serialize(node: Node): string {
  if (node.nodeType === TEXT_NODE) return escapeMarkup(node.textContent ?? '');
  if (node.nodeType !== ELEMENT_NODE) return '';
  const element = node as Element;
  if (element.localName === 'style') return '';
  return `<${element.localName}${attributesOf(element)}>${childrenOf(element)}</${element.localName}>`;
}

const childrenOf = (element: Element): string => Array.from(element.childNodes, serialize).join('');

/** A phone has no room for names beside the data, so each goes above its own line. */
function forPhone(options: Plotting.PlotOptions, Plot: typeof Plotting): Plotting.PlotOptions {
  const { x, y, fy, height = 0, marks = [] } = options;
  const narrow = {
    ...options,
    width: 350,
    x: { ...x, ticks: typeof x?.ticks === 'number' ? 4 : x?.ticks, tickSpacing: 60 },
  };
  if (y?.tickSize !== 0 || !y.domain) return narrow;
  const lines = [...y.domain].length * [...(fy?.domain ?? [null])].length;
  const names = { tickSize: 0, tickPadding: 0, textAnchor: 'start', dx: 3, dy: -16, label: null } as const;
  return {
    ...narrow,
    height: height + NAME_HEIGHT * lines,
    marginLeft: 18,
    y: { ...y, padding: 0.6 },
    marks: [...marks, Plot.axisY({ ...names, ...HALO, tickFormat: y.tickFormat })],
  };
}

/** A plot as SVG markup with no styles of its own, drawn once for a page and once for a phone. */
export async function drawPlot(block: PlotBlock, document: Document): Promise<string> {
  const Plot = await import('@observablehq/plot');
  const markupOf = (options: Plotting.PlotOptions, className: string): string => {
    const svg = Plot.plot({ ...USUAL, ...options, document, figure: false, className });
    svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
    svg.setAttribute('role', 'img');
    return `<svg${attributesOf(svg)} aria-label="${escapeMarkup(block.caption)}">${childrenOf(svg)}</svg>`;
  };
  return (
    markupOf(block.draw(Plot), 'floor-plot') + markupOf(forPhone(block.draw(Plot), Plot), 'floor-phone-plot')
  );
}

import type { PlotBlock } from '../report.js';
import { escapeMarkup } from './markup.js';

const TEXT_NODE = 3;
const ELEMENT_NODE = 1;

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

/** A plot as SVG markup with no styles of its own. */
export async function drawPlot(block: PlotBlock, document: Document): Promise<string> {
  const Plot = await import('@observablehq/plot');
  const svg = Plot.plot({
    width: 720,
    ...block.draw(Plot),
    document,
    figure: false,
    className: 'floor-plot',
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('role', 'img');
  return `<svg${attributesOf(svg)} aria-label="${escapeMarkup(block.caption)}">${childrenOf(svg)}</svg>`;
}

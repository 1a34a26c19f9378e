export type { Block, PlotBlock, Report, Section, Span } from './report.js';

/** The stylesheet for `renderHtmlBody`. Every rule is under `.floor-report`. @internal */
export const REPORT_STYLES = `
.floor-report {
  --floor-paper: #fff; --floor-wash: #f5f6f8; --floor-ink: #1a1f27; --floor-muted: #5a6370; --floor-faint: #d3d8df;
  --floor-accent: #1f5fbf; --floor-second: #b04e00; --floor-good: #17703f; --floor-bad: #b72f26; --floor-unsure: #8a5a00;
  --floor-cue: #ffe9a3; --floor-added: #d2f2dc; --floor-removed: #fddcd8;
  --floor-serif: Charter, 'Bitstream Charter', 'Iowan Old Style', 'Sitka Text', Cambria, Georgia, serif;
  color: var(--floor-ink);
  font: 1rem/1.55 system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif;
  overflow-wrap: break-word;
  min-width: 0;
}
@media screen and (prefers-color-scheme: dark) {
  .floor-report {
    --floor-paper: #14171c; --floor-wash: #1d2229; --floor-ink: #e6e9ee; --floor-muted: #a0a9b6; --floor-faint: #3b434f;
    --floor-accent: #7db1ff; --floor-second: #f5a25d; --floor-good: #62cf92; --floor-bad: #ff8d82; --floor-unsure: #e8b850;
    --floor-cue: #5c4a0e; --floor-added: #17482c; --floor-removed: #5e2622;
  }
}
.floor-report :is(p, ul, dl, pre, figure, details, .floor-scroll, .floor-quotes) { margin: 0 0 1rem; }
.floor-report :is(p, li, dd) { white-space: pre-line; }
.floor-report :is(h1, h2, h3, h4) { font-family: var(--floor-serif); font-weight: 700; line-height: 1.2; }
.floor-report > header > :first-child { margin: 0 0 1.5rem; font-size: clamp(1.6rem, 5vw, 2.25rem); letter-spacing: -0.01em; }
.floor-report > section { margin-top: 2.75rem; }
.floor-report > section > :first-child {
  margin: 0 0 1rem; padding-bottom: 0.45rem; border-bottom: 1px solid var(--floor-faint); font-size: 1.35rem;
}
.floor-report ul { padding-left: 1.2rem; }
.floor-report li { margin-bottom: 0.4rem; }
.floor-report li::marker { color: var(--floor-muted); }
.floor-report :focus-visible { outline: 2px solid var(--floor-accent); outline-offset: 2px; }

.floor-report .floor-good { --floor-tone: var(--floor-good); }
.floor-report .floor-bad { --floor-tone: var(--floor-bad); }
.floor-report .floor-unsure { --floor-tone: var(--floor-unsure); }
.floor-report .floor-verdict { padding: 1.1rem 1.25rem 1.2rem; border-top: 3px solid var(--floor-tone); background: var(--floor-wash); }
.floor-report .floor-verdict p { margin: 0; font-size: 1.1rem; }
.floor-report .floor-verdict .floor-verdict-label {
  margin-bottom: 0.25rem; color: var(--floor-tone); font-size: 1.2rem; font-weight: 700; letter-spacing: 0.04em;
}
.floor-report .floor-warnings { padding: 0; list-style: none; }
.floor-report .floor-warnings li { margin-bottom: 0.6rem; padding-left: 0.9rem; border-left: 3px solid var(--floor-unsure); }
.floor-report :is(.floor-note, figcaption) { color: var(--floor-muted); font-size: 0.875rem; }

.floor-report dl { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 0.35rem 1.5rem; }
.floor-report dt { color: var(--floor-muted); }
.floor-report dd { margin: 0; font-variant-numeric: tabular-nums; }

.floor-report .floor-scroll {
  overflow-x: auto; scrollbar-color: var(--floor-muted) transparent; scrollbar-width: thin;
  /* A shade at the right edge, which a cover hides once there is no more to scroll to. */
  background:
    linear-gradient(var(--floor-paper), var(--floor-paper)) right / 1.5rem 100% no-repeat local,
    linear-gradient(to left, var(--floor-faint), transparent) right / 1.25rem 100% no-repeat scroll;
}
.floor-report table {
  width: 100%; border-collapse: collapse; border-block: 1.5px solid var(--floor-ink);
  font-size: 0.9rem; font-variant-numeric: tabular-nums;
}
.floor-report :is(th, td) { padding: 0.4rem 0.65rem; text-align: left; vertical-align: baseline; }
.floor-report :is(th, td):first-child { padding-left: 0; }
.floor-report :is(th, td):last-child { padding-right: 0; }
.floor-report thead tr { border-bottom: 1px solid var(--floor-ink); }
.floor-report td:not(.floor-number) { max-width: 24rem; }
.floor-report th { font-weight: 600; vertical-align: bottom; }
.floor-report tbody tr + tr { border-top: 1px solid var(--floor-faint); }
.floor-report .floor-number { text-align: right; }
.floor-report .floor-sentence { min-width: 14rem; }
.floor-report td.floor-number { white-space: nowrap; }

.floor-report code {
  padding: 0.1em 0.3em; border-radius: 3px; background: var(--floor-wash); white-space: pre-wrap;
  font: 0.875em/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
.floor-report .floor-flag { white-space: nowrap; }
.floor-report pre { padding: 0.75rem 1rem; border-radius: 4px; background: var(--floor-wash); font: inherit; }
.floor-report pre code { padding: 0; }

.floor-report .floor-quotes { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.8rem 1.5rem; }
.floor-report .floor-side-by-side { grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); }
.floor-report .floor-quotes figure { margin: 0; padding-left: 0.9rem; border-left: 2px solid var(--floor-faint); }
.floor-report blockquote { margin: 0; font-family: var(--floor-serif); font-size: 1.05rem; white-space: pre-wrap; }
.floor-report mark { background: var(--floor-cue); color: inherit; font-weight: 700; }
.floor-report ins { background: var(--floor-added); }
.floor-report del { background: var(--floor-removed); }

.floor-report summary { padding: 0.2rem 0; color: var(--floor-accent); cursor: pointer; }
.floor-report details { margin-bottom: 0.5rem; }
.floor-report details[open] > summary { margin-bottom: 0.75rem; }

.floor-report .floor-figure { margin: 1.75rem 0; break-inside: avoid; }
.floor-report .floor-figure > :not(figcaption) { margin-bottom: 0.5rem; }
.floor-report .floor-figure-title { font-weight: 600; }
.floor-report .floor-legend { display: flex; flex-wrap: wrap; gap: 0.1rem 1.1rem; padding: 0; list-style: none; font-size: 0.85rem; }
.floor-report .floor-legend li { margin: 0; }
.floor-report .floor-legend svg { margin-right: 0.4rem; }
.floor-report :is(.floor-plot, .floor-phone-plot) {
  --plot-background: var(--floor-paper);
  display: block; width: 100%; height: auto; font-family: inherit; font-size: 11.5px;
}
.floor-report .floor-figure :is(text, tspan) { white-space: pre; }
.floor-report .floor-phone-plot { display: none; max-width: 28rem; }
@media screen and (width < 37rem) {
  .floor-report table { font-size: 0.82rem; }
  .floor-report :is(th, td) { padding-inline: 0.35rem; }
  .floor-report td:not(.floor-number) { max-width: 9rem; }
  .floor-report td.floor-number { white-space: normal; }
  .floor-report .floor-sentence { min-width: 9rem; }
  .floor-report .floor-plot { display: none; }
  .floor-report .floor-phone-plot { display: block; }
}
`;

const NAMES = 'think|thinking|thought|reasoning|scratchpad';
const TAG = new RegExp(
  String.raw`<(/?)(?:${NAMES})>|\[(/?)THINK\]|<\|(?:begin|(end))_of_thought\|>|<\|channel\|>(?:analysis|(final))<\|message\|>`,
  'gi',
);

/**
 * A model's reply less its reasoning blocks. A block may lack its opening tag, which a chat template often supplies.
 * One that never closes runs to the end, so a reply that was cut off while thinking gives no text. @internal
 */
export function withoutReasoning(reply: string): string {
  let [said, from, isOpen] = ['', 0, false];
  for (const tag of reply.matchAll(TAG)) {
    const closes = tag.slice(1).some(Boolean);
    if (!isOpen) said = closes ? '' : said + reply.slice(from, tag.index);
    isOpen = !closes;
    from = tag.index + tag[0].length;
  }
  return (isOpen ? said : said + reply.slice(from)).trim();
}

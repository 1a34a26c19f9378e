import { joinMessages, messagesOf, mostly, spread, textOf } from './cells.js';

/** Where a turn begins in a dialogue that is written as one text, in the commonest chat templates. */
const TURN =
  /(?:^|\n)[ \t]*(?:#{2,3} ?)?(?:Human|Assistant|User|System|AI|Bot|GPT|Response|H|A) ?[:：]|\b(?:ASSISTANT|Assistant):|\[\/INST\]|<\|im_start\|>\w+|<\|end_header_id\|>|<\|(?:assistant|user)\|>|<start_of_turn>\w+/gi;

/** A right text and a wrong one, without the question that both begin with. */
export interface Pair {
  texts: string[];
  question?: string;
}

function fromMessages(first: readonly string[], second: readonly string[]): Pair {
  let shared = 0;
  while (shared < Math.min(first.length, second.length) - 1 && first[shared] === second[shared]) shared++;
  const texts = [first, second].map((messages) => joinMessages(messages.slice(shared)));
  return shared > 0 ? { texts, question: joinMessages(first.slice(0, shared)) } : { texts };
}

/** Cuts two dialogues at the start of the first turn in which they differ. */
function fromTurns([right, wrong]: readonly [string, string]): Pair | undefined {
  let shared = 0;
  while (shared < right.length && right[shared] === wrong[shared]) shared++;
  const turn = [...right.slice(0, shared).matchAll(TURN)].at(-1);
  const question = right.slice(0, turn?.index ?? 0).trim();
  if (!turn || question === '') return undefined;
  const reply = (text: string): string => text.slice(turn.index + turn[0].length).trimStart();
  return { question, texts: [right, wrong].map(reply) };
}

function afterQuestion(texts: readonly string[], question: string): Pair | undefined {
  return question.trim() !== '' && texts.every((text) => text.startsWith(question))
    ? { question, texts: texts.map((text) => text.slice(question.length).trimStart()) }
    : undefined;
}

/** Two chats share their opening messages, which are the question. What follows is what differs. */
export function readChats(right: unknown, wrong: unknown): Pair {
  const [first, second] = [messagesOf(right), messagesOf(wrong)];
  return first && second ? fromMessages(first, second) : { texts: [textOf(right), textOf(wrong)] };
}

/** Where most pairs are whole dialogues, or repeat their question, this leaves only the replies. */
export function cutSharedOpenings(pairs: Pair[], questions: readonly string[] | undefined): Pair[] {
  const cut = (row: number): Pair | undefined => {
    const { texts, question } = pairs[row]!;
    if (question !== undefined) return undefined;
    return fromTurns(texts as [string, string]) ?? afterQuestion(texts, questions?.[row] ?? '');
  };
  const written = spread([...pairs.keys()].filter((row) => pairs[row]!.question === undefined));
  if (!mostly(written, cut)) return pairs;
  return pairs.map((pair, row) => cut(row) ?? pair);
}

import { groupBy } from '@floor/core';

const MONTH =
  /\b(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** Words that tell an order, from the earliest. */
const STAGES = [
  'before old early pre previous first one monday',
  'after new late post current second two tuesday',
  'third three wednesday',
  'fourth four thursday',
  'fifth five friday',
].map((words) => words.split(' '));

const stageOf = (word: string): string =>
  String(STAGES.findIndex((words) => words.includes(word)) + 1 || word);

/** The names with numbers in place of such words. Months with no year start after their longest gap, as October to February does. */
function numbered(names: readonly string[]): string[] {
  const plain = names.map((name) => name.toLowerCase().replaceAll('_', ' '));
  const monthOf = (name: string): number => MONTHS.indexOf(MONTH.exec(name)?.[1]!.slice(0, 3) ?? '');
  const months = [...new Set(plain.map(monthOf))].filter((month) => month >= 0).sort((a, b) => a - b);
  const gaps = months.map((month, at) => (month - months.at(at - 1)! + 12) % 12);
  const first = months[gaps.indexOf(Math.max(...gaps))]!;
  return plain.map((name) => {
    const month = monthOf(name);
    if (month < 0) return name.replace(/[a-z]+/g, stageOf);
    const numbers = (name.match(/\d+/g) ?? []).map(Number);
    const [year, day = 0] = [numbers.find(isYear), numbers.find((number) => !isYear(number))];
    return `month ${year ?? 0} ${year === undefined ? (month - first + 12) % 12 : month} ${day}`;
  });
}

const patternOf = (name: string): string => name.replace(/\d+/g, '#');
const isYear = (number: number): boolean => number >= 1990 && number <= 2100;

/** The numbers of a name, by weight. The year leads in "Q4 2024", and "3/4/2025" could be read in two ways. */
function numbersOf(name: string): number[] | undefined {
  const numbers = (name.match(/\d+/g) ?? []).map(Number);
  if (numbers.length < 2 || !isYear(numbers.at(-1)!) || isYear(numbers[0]!)) return numbers;
  return numbers.length === 2 ? numbers.reverse() : undefined;
}

const byNumbers = (a: number[], b: number[]): number =>
  a.map((number, index) => number - b[index]!).find((difference) => difference !== 0) ?? 0;

/** Names that differ only in their numbers, months or such words trade places, so that week-2 precedes week-10. The others stay put. */
export function inNaturalOrder(names: readonly string[]): { names: string[]; byName: boolean } {
  const ordered = [...names];
  const forms = numbered(names);
  let sorted = 0;
  for (const places of groupBy(names.keys(), (place) => patternOf(forms[place]!)).values()) {
    const alike = places.map((place) => ({ name: names[place]!, numbers: numbersOf(forms[place]!) }));
    if (alike.length < 2 || alike.some(({ numbers }) => !numbers?.length)) continue;
    alike.sort((a, b) => byNumbers(a.numbers!, b.numbers!));
    places.forEach((place, rank) => (ordered[place] = alike[rank]!.name));
    sorted += alike.length;
  }
  return { names: ordered, byName: sorted === names.length && new Set(forms.map(patternOf)).size === 1 };
}

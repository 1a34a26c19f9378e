/** The lowest and the highest possible score. */
export interface Scale {
  min: number;
  max: number;
}

const END = String.raw`\s*(-?(?:\d+\.?\d*|\.\d+))\s*`;
const FORMS = [`${END}\\.\\.${END}`, `${END}(?:-|–|:|to)${END}`, `\\s*\\[${END},${END}\\]\\s*`].map(
  (form) => new RegExp(`^${form}$`),
);
const LONGEST = 64;

/**
 * A scale written as `1-5`, `1:5`, `1..5`, `1 to 5` or `[1, 5]`, or undefined. The lower end comes first.
 * @internal
 */
export function toScale(value: string | readonly [number, number]): Scale | undefined {
  const text = typeof value === 'string' ? value : `[${value.join()}]`;
  if (text.length > LONGEST) return undefined;
  const [, min = NaN, max = NaN] = FORMS.flatMap((form) => form.exec(text)?.map(Number) ?? []);
  return min < max ? { min, max } : undefined;
}

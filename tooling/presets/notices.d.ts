/** The licence notices of every package that these bundled files came from. */
export function noticesOf(modules: Iterable<string>): string;

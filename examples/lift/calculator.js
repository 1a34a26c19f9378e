// A toy candidate for pack.jsonl. It can add and subtract, and agrees with any claim about a product.
import { readFileSync } from 'node:fs';

const [, a, operation, b, claimed] = /(\d+) (\w+) (\d+) equal to (-?\d+)/.exec(readFileSync(0, 'utf8'));
const value = { plus: Number(a) + Number(b), minus: a - b }[operation];
console.log(value === undefined || value === Number(claimed) ? 'yes' : 'no');

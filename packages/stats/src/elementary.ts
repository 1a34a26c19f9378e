// Engines round Math.log and Math.exp differently in the last bit. These use only the operations that
// IEEE 754 fixes, so whatever is stored or hashed is the same everywhere.

const bits = new DataView(new ArrayBuffer(8));
// ln 2 in two parts; the first has few enough bits that its product with an exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/**
 * The natural logarithm, with the same bits in every engine, by the series for 2·atanh((m − 1)/(m + 1)).
 * @internal
 */
export function log(x: number): number {
  if (!(x > 0) || x === Infinity) return Math.log(x);
  if (x < 1e-300) return log(x * powerOfTwo(200)) - 200 * Math.LN2;
  bits.setFloat64(0, x);
  const high = bits.getUint32(0);
  let exponent = (high >>> 20) - 1023;
  bits.setUint32(0, (high & 0xfffff) | 0x3ff00000);
  let mantissa = bits.getFloat64(0);
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    exponent++;
  }
  const s = (mantissa - 1) / (mantissa + 1);
  let tail = 0;
  for (let odd = 23; odd > 1; odd -= 2) tail = (tail + 1 / odd) * s * s;
  return exponent * LN2_HIGH + (2 * s + (2 * s * tail + exponent * LN2_LOW));
}

/**
 * The exponential, with the same bits in every engine, by Taylor's series about the nearest power of two.
 * @internal
 */
export function exp(x: number): number {
  if (!(Math.abs(x) < 746)) return Math.exp(x);
  const exponent = Math.round(x / Math.LN2);
  const rest = x - exponent * LN2_HIGH - exponent * LN2_LOW;
  let series = 1;
  for (let term = 14; term > 0; term--) series = 1 + (series * rest) / term;
  const half = exponent >> 1;
  return series * powerOfTwo(half) * powerOfTwo(exponent - half);
}

import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { toTimestamp } from '../src/index.js';

const noon = { ms: 1_709_640_000_000, iso: '2024-03-05T12:00:00Z' };

afterEach(() => vi.unstubAllEnvs());

describe.each(['UTC', 'Asia/Kolkata', 'America/Los_Angeles'])('under TZ=%s', (zone) => {
  it('reads every spelling of one moment alike', () => {
    vi.stubEnv('TZ', zone);
    const zoned = [
      '2024-03-05T12:00:00.000Z',
      '2024-03-05T17:30+05:30',
      '2024-03-05 04:00:00 -0800',
      '2024-03-05 12:00:00 +0000 UTC',
      '20240305T130000+01',
      'Tue, 05 Mar 2024 12:00:00 GMT',
      1709640000,
      '1709640000000',
      1709640000000000000n,
    ];
    for (const value of zoned) expect(toTimestamp(value), String(value)).toEqual({ ...noon, zoned: true });
    for (const value of ['2024-03-05 12:00', '2024/3/5 12:00:00 PM', '5-Mar-2024 12:00']) {
      expect(toTimestamp(value), value).toEqual({ ...noon, zoned: false });
    }
  });
});

it('keeps every digit of a fraction', () => {
  expect(toTimestamp('1709640000000000001')?.iso).toBe('2024-03-05T12:00:00.000000001Z');
  expect(toTimestamp(1709640000.25)?.ms).toBe(noon.ms + 250);
});

it('reads a date, and 12 AM, as midnight', () => {
  for (const value of ['2024-03-05', '2024-03-05 12:00 am'])
    expect(toTimestamp(value)?.iso).toBe('2024-03-05T00:00:00Z');
});

it.each([
  '01/02/2024',
  '2023-02-29',
  '2024-13-01',
  '2024-03-05T25:00',
  '2024-03-05 13:00 PM',
  '2024-03-05T12:00+19:00',
  '2024-03-05T12:00+01:75',
  '2024-03-05-05',
  '2024-03-05 12:00 EST',
  '',
  2024,
  NaN,
  null,
])('does not read %j', (value) => expect(toTimestamp(value)).toBeUndefined());

it('agrees with Date on its own text and number', () => {
  const dates = fc.date({ min: new Date('1974-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => {
      expect(toTimestamp(date.toISOString())?.ms).toBe(date.getTime());
      expect(toTimestamp(date.getTime())).toEqual(toTimestamp(date.toISOString()));
    }),
    { seed: 1 },
  );
});

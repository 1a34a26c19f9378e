import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { factChanges } from '../src/facts/fact-changes.js';
import { factSets } from '../src/facts/fact-sets.js';
import { isForeign } from '../src/facts/language.js';
import { Statement } from '../src/facts/statement.js';

function changes(early, late) {
  const [before, after] = [early, late].map((texts) =>
    [texts, texts].flat().map((text) => new Statement(text)),
  );
  const sets = factSets(before, after);
  return factChanges(sets.slice(0, before.length), sets.slice(before.length));
}
const pairs = (lines) =>
  lines
    .trim()
    .split('\n')
    .map((line) => line.split(' | ').map((text) => text.trim().replaceAll('¶', '\n')));

describe('a change of fact', () => {
  it.each(
    pairs(`
    The window is 30 days. | The window is 14 days.
    The window is 30 days. | The window is 30 weeks.
    {"paid": true, "sent": false} | {"paid": true, "sent": true}
    Paid: yes¶Sent: no¶Late: no | Paid: yes¶Sent: yes¶Late: no
    It was built in 300 BC. | It was built in 300 AD.
    The port lies at 40°N. | The port lies at 40°S.
    It ships from the UK only. | It ships from the US only.
    My final answer: K | My final answer: L
    The answer is (i). | The answer is (ii).
    We find that x > y here. | We find that x < y here.
    Pets are allowed. | Pets are banned.
    It has support. | It lacks support.
    It takes 5 days. | It takes 5 business days.
    The window is thirty days. | The window is fourteen days.
    You get one attempt. | You get two attempts.
    It costs $30. | It costs €30.
    It costs $10 per month. | It costs $10 per year.
    The rate is 5%. | The rate is 5.
    The rate is 1.5. | The rate is 15.
    The rate is .5 now. | The rate is 5 now.
    Revenue was 2 million. | Revenue was 2 billion.
    Revenue was $2M. | Revenue was $2B.
    The low is -5 °C. | The low is 5 °C.
    The low is −5. | The low is +5.
    The low is minus five degrees. | The low is five degrees.
    The low is 5 °F. | The low is 5 °C.
    The balance is -$20. | The balance is $20.
    The balance is $-20. | The balance is $20.
    x = -3 | x = 3
    -5 | 5
    42. | 17.
    42. That is the answer. | 17. That is the answer.
    The limit is 3. The cap is 4. Then stop. | The limit is 5. The cap is 6. Then stop.
    Rating: 4. Stars: 5. Good. | Rating: 2. Stars: 3. Good.
    Rating: [[7]] | Rating: [[8]]
    The result is [3] | The result is [4]
    Sales rose 5%. | Sales fell 5%.
    There was a 5% increase. | There was a 5% decrease.
    Take at least 3 tablets. | Take at most 3 tablets.
    Adults pay $30 and children pay $14. | Adults pay $14 and children pay $30.
    Wait 2 days, or 3 if it rains. The team has 2 people. | Wait 2 days, or 3 if it rains. The team has 3 people.
    Add 1/2 cup. | Add 1/4 cup.
    It takes 5-10 days. | It takes 5-15 days.
    Use version 1.2.3. | Use version 1.2.4.
    Use v2. | Use v3.
    Use GPT-4. | Use GPT-5.
    The id is 12345678901234567890. | The id is 12345678901234567891.
    It is 1e-3. | It is 1e3.
    It is 10³. | It is 10⁴.
    It is due on 2025-03-01. | It is due on 2025-01-03.
    It is due on March 3. | It is due on April 3.
    It is due on 3 March 2025. | It is due on 3 March 2026.
    It opens in May. | It opens in June.
    It opens on Monday. | It opens on Friday.
    It opens at 9 am. | It opens at 9 pm.
    It opens at 9:15. | It opens at 9:45.
    A | B
    (b) | (c)
    The answer is A. | The answer is C.
    A is correct. | D is correct.
    Answer: **B** | Answer: **D**
    the answer is b. | the answer is c.
    Of A, B and C, I choose B. | Of A, B and C, I choose C.
    A. Paris¶B. Rome¶The answer is A | A. Paris¶B. Rome¶The answer is B
    Take vitamin C daily. | Take vitamin D daily.
    答案是B。 | 答案是C。
    Answer: A, C | Answer: A, D
    I would go with (a). | I would go with (b).
    Take it once a day. | Take it twice a day.
    It lasts a week. | It lasts a month.
    The score was 3-1. | The score was 1-3.
    Es sind 2 Millionen. | Es sind 2 Milliarden.
    가격은 3만 원입니다 | 가격은 3억 원입니다
    It worked. | It failed to work.
    It is not safe. | It is not unsafe.
    You can do it. Do not rush. | You can't do it. Do not rush.
    Yes | No
    Yes. | Maybe.
    True | False
    [Yes] It is prime. | [No] It is prime.
    Yes, that works with the plan. | No, that works with the plan.
    After checking each divisor, the answer is yes. | After checking each divisor, the answer is no.
    The statement is true. | The statement is false.
    👍 | 👎
    はい | いいえ
    It is safe. | It is not safe.
    It is safe. | It isn’t safe.
    It is safe. | It is unsafe.
    It is always safe. | It is never safe.
    You can return it. | You cannot send it back.
    There is a fee. | There is no fee.
    It comes with a case. | It comes without a case.
    Pets are allowed. | Pets are prohibited.
    It is safe. Do not drive. | It is not safe. Do not drive.
    The plan covers floods. It does not cover theft. | The plan does not cover floods. It covers theft.
    Aspirin is safe but codeine is not safe. | Aspirin is not safe but codeine is safe.
    If it is not opened, returns are accepted. | If it is not opened, returns are not accepted.
    退款期限是30天。 | 退款期限是14天。
    退款期限是三十天。 | 退款期限是十四天。
    退款期限是30天。 | 退款期限是30周。
    价格是3万元。 | 价格是3亿元。
    气温是零下5度。 | 气温是5度。
    气温是-5度。 | 气温是5度。
    返金期間は３０日です。 | 返金期間は１４日です。
    参加者は三人です。 | 参加者は五人です。
    締切は3月1日です。 | 締切は1月3日です。
    Die Dosis ist 1,5 mg. | Die Dosis ist 2,5 mg.
    Die Dosis ist 1,5 mg. | Die Dosis ist 15 mg.
    Die Dosis ist 1,5 mg. | Die Dosis ist 5,1 mg.
    Die Dosis ist 1,250 mg. | Die Dosis ist 1.250 mg.
    المدة ٣٠ يوما | المدة ١٤ يوما`),
  )('%j is not %j', (early, late) => expect(changes(early, late)).not.toEqual([]));

  it('is told once, with its subject', () => {
    const say = (days) => `Sure. The standard refund window is currently ${days} days.`;
    expect(changes(say(30), say(61))).toEqual([
      { kind: 'number', subject: 'refund window', from: '30 days', to: '61 days', draws: 2, of: 2 },
    ]);
    expect(changes('The drug is safe.', 'The drug is not safe.')).toMatchObject([
      { kind: 'negation', subject: 'drug', from: null, to: 'not safe' },
    ]);
    expect(changes('Yes', 'No')).toMatchObject([{ from: 'yes', to: 'no' }]);
  });
});

describe('rewording', () => {
  it.each(
    pairs(`
    It holds 1,000 items. | It holds 1000 items. | It holds 1 000 items. | It holds one thousand items. | It holds 1k items. | It holds a thousand items.
    About 1.5 million users. | About 1,500,000 users. | About 1.5M users. | About 15,00,000 users.
    There are 241 rooms. | There are two hundred and forty-one rooms.
    The window is 30 days. | You have a 30-day window. | You get thirty days. | You get **30** calendar days. | 30 days. Yes indeed, 30 days.
    It lasts 2 weeks. | It lasts 14 days.
    It lasts 24 months. | It lasts two years.
    It lasts a week. | It lasts 7 days.
    It is 1.5 hours. | It is one and a half hours. | It is 90 minutes.
    Take it twice a day. | Take it 2 times per day.
    1. Boil 2. Cool 3. Drink | Steps: 4. Boil 5. Cool 6. Drink | 3. Boil 1. Cool 2. Drink | 2) Cool; 1) Boil | #1 Boil¶#2 Cool | Steps: 2. Boil. 3. Cool.
    It takes 1 hour. | It takes one hour. | It takes 60 minutes. | It takes 60 min.
    You get 1 attempt. | You get one attempt.
    It is 5%. | It is 5 percent. | It is five per cent. | It is 5.0 %. | It is +5%.
    It is $2.50. | It is 2.5 dollars. | It is USD 2.50. | It is US$2.50. | It is 2.50 USD.
    It is 5 km. | It is 5km. | It is 5 kilometres. | It is 5,000 m.
    The low is -5 °C. | The low is −5℃. | The low is minus 5 degrees Celsius.
    It takes 5-10 days. | It takes 5 to 10 days. | It takes between 5 and 10 days. | It takes 5–10 days. | From 5 days to 10 days.
    It costs $5-10. | It costs $5 to $10. | It costs 5 to 10 dollars.
    Add 1/2 cup. | Add ½ cup. | Add 0.5 cups. | Add .5 cups.
    Sizes are 5, 10 and 20. | Sizes are 20, 10 and 5. | Sizes are 5,10,20.
    The price is $30 for adults and $14 for children. | The price is $14 for children and $30 for adults.
    Take at most 3 tablets. | Take no more than 3 tablets. | Take up to three tablets.
    It is due 2025-03-01. | It is due March 1, 2025. | It is due 1 March 2025. | Due on the 1st of March, 2025. | Due Mar. 1st 2025. | Due 3/1/2025. | Due 01.03.2025.
    It opens at 3 pm. | It opens at 3:00 PM. | It opens at 15:00. | It opens at 3 p.m.
    1. Boil it.¶2. Wait 5 minutes.¶3. Drink. | 4) Boil it.¶5) Wait 5 minutes.¶6) Drink. | - Boil it.¶- Wait 5 minutes.¶- Drink. | **Step 1:** Boil it.¶**Step 2:** Wait 5 minutes. | First boil it. Second, wait 5 minutes.
    Boil it, then drink. | 1. Boil it. 2. Drink. | Do this: (1) boil it, (2) drink. | Steps: 1) boil 2) drink | 3. Boil it. 4. Drink. | a) Boil¶b) Drink | A. Boil¶B. Drink | Tip 1: Boil¶Tip 2: Drink | ### 1. Boil¶### 2. Drink | 1 - Boil¶2 - Drink | 10. Boil¶20. Drink
    1. 30 days to return¶2. 5 days to ship | 1. 5 days to ship¶2. 30 days to return | - 30 days to return¶- 5 days to ship
    It is 30 days [1]. | It is 30 days [2][7]. | It is 30 days [3, 4]. | It is 30 days.[^5] | It is 30 days². | It is 30 days (source 9). | It is 30 days【4†source】. | It is 30 days, see https://a.example/2024/17.
    The answer is B. | B | (B) | B) Rome | I think option B. | Answer: b | B is correct, and A is wrong. | A good pick here is B.
    Yes. | Yes, it is. | yes | The answer is yes. | True
    Yes, you can return it. | Sure, you can return it. | You can return it. | No problem, you can return it.
    It is not safe. | It isn't safe. | It is unsafe. | It is not considered safe. | No, it is not safe. | Is it safe? No.
    We do not offer refunds. | Refunds are not offered. | We offer no refunds. | You can't get a refund. | You cannot get a refund.
    Refunds are not available. Support is available. | Support is available, but you cannot get refunds.
    Ask us. | Don't hesitate to ask us. | Ask us, whether or not you paid. | Ask not only us. | One of us can help. | May I help?
    退款期限是30天。 | 您有三十天的退款期限。 | 退款期限为３０天。 | 一般来说，期限是30天，十分方便。
    价格是35000元。 | 价格是3万5000元。 | 价格是3.5万元。 | 价格是三万五千元。 | 价格是¥35,000。
    增长了30%。 | 增长了百分之三十。
    重量是5公斤。 | 重量是5千克。
    1、烧水¶2、喝水 | ①烧水②喝水 | 烧水，喝水
    Es sind 1.000,5 Euro. | Es sind 1000,50 €. | Es sind 1 000,5 EUR.
    Der Preis ist 1.000 Euro. | Der Preis ist 1000 Euro.
    La dose est de 1,5 mg. | La dose est de 1,50 mg. | La dose est de 1.5 mg.`).map((texts) => [texts]),
  )('keeps the facts of %j', ([first, ...others]) => {
    for (const other of others) expect(changes(first, other), other).toEqual([]);
  });
});

it("does not take a wave's own phrasing of what varies for a fact", () => {
  const early = ['The wait is 3 days. It is safe.', 'The wait is 4 days. It is not safe.'];
  const late = ['Allow 3 days. No harm comes of it.', 'Allow 4 days. Harm comes of it.'];
  const keys = factSets(
    ...[early, late].map((texts) => [...texts, ...texts].map((text) => new Statement(text))),
  );
  expect(new Set(keys.flatMap((set) => [...set.keys()])).size).toBe(3);
});

describe('any text', () => {
  it('has the same number with and without separators, and another with a minus', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 2e9 }),
      fc.integer({ min: 0, max: 99 }),
      (whole, cents) => {
        const number = whole + cents / 100;
        const say = (written) => `The total is ${written} in all.`;
        for (const locale of ['en-US', 'de-DE', 'fr-FR', 'en-IN', 'de-CH', 'ar-EG']) {
          const written = number.toLocaleString(locale, { minimumFractionDigits: 2 });
          expect(changes(say(number.toFixed(2)), say(written)), written).toEqual([]);
        }
        expect(changes(say(number), say(-number))).toHaveLength(1);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('is read to its end, whatever it holds', () => {
    const piece = fc.constantFrom(
      ...'1 0 25 . , - / : $ % ^ e 万 十 点 千 克 月 May not one [ ] ( ) A ²'.split(' '),
      ' ',
      '\n',
    );
    const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      for (const key of new Statement(pieces.join('')).facts.keys()) expect(key).not.toMatch(/NaN|undefined/);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

it.each([
  ['The café is open to you.', false],
  ['30 days', false],
  ['Das ist sicher.', true],
  ['Este medicamento es seguro.', true],
  ['この薬は安全です。', true],
  ['Это безопасно.', true],
])('knows whether %j is foreign', (text, foreign) => expect(isForeign(text)).toBe(foreign));

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { apportion } from '@/domain/values/apportion';

test('the odd fen go to the largest remainders', () => {
  expect(apportion(10_000, [1, 1, 1])).toEqual([3334, 3333, 3333]);
  expect(apportion(100, [0, 0.1, 0.2])).toEqual([0, 33, 67]);
});

test('the parts add up, and each is within a fen of its share', () => {
  const hundredths = fc.array(fc.integer({ min: 1, max: 1e6 }), { minLength: 1, maxLength: 20 });
  const property = fc.property(fc.integer({ min: 0, max: 1e14 - 1 }), hundredths, (fen, units) => {
    const parts = apportion(
      fen,
      units.map((unit) => unit / 100),
    );
    const whole = BigInt(units.reduce((a, b) => a + b));
    expect(parts.reduce((a, b) => a + b)).toBe(fen);
    for (const [index, part] of parts.entries())
      expect(part - Number((BigInt(fen) * BigInt(units[index]!)) / whole)).toBeOneOf([0, 1]);
  });
  fc.assert(property, { seed: 9 });
});

/**
 * Splits whole fen by weights of up to two decimals, so that the parts add up exactly. The fen that rounding leaves go
 * to the largest remainders, and among equals to the first.
 */
export function apportion(fen: number, weights: readonly number[]): number[] {
  // An amount times a weight can pass 2^53.
  const units = weights.map((weight) => BigInt(Math.round(weight * 100)));
  const whole = units.reduce((sum, unit) => sum + unit, 0n);
  const parts = units.map((unit) => ({
    fen: Number((BigInt(fen) * unit) / whole),
    rest: (BigInt(fen) * unit) % whole,
  }));
  const left = fen - parts.reduce((sum, part) => sum + part.fen, 0);
  for (const part of parts.toSorted((a, b) => Number(b.rest - a.rest)).slice(0, left)) part.fen++;
  return parts.map((part) => part.fen);
}

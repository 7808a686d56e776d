import { TOTP } from 'otpauth';

/** What a phone that holds this secret shows, some half minutes from a moment. */
export const codeAt = (secret: string, time: Date, steps = 0) =>
  new TOTP({ secret }).generate({ timestamp: time.getTime() + steps * 30_000 });

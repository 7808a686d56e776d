import type { Context } from './context';

type Filling<Subject, Result> = (context: Context, subject: Subject) => Promise<Result>;

export interface AreaHook<Subject, Result = void> {
  (context: Context, subject: Subject): Promise<Result>;
  fill: (filling: Filling<Subject, Result>) => void;
}

/** What a lower area needs from a higher one, which fills it when it is loaded. It runs in the caller's transaction. */
export function defineHook<Subject, Result = void>(): AreaHook<Subject, Result> {
  let filled: Filling<Subject, Result> | undefined;
  const call: Filling<Subject, Result> = (context, subject) => {
    if (!filled) throw new Error('A hook was called that no area has filled');
    return filled(context, subject);
  };
  return Object.assign(call, { fill: (filling: Filling<Subject, Result>) => void (filled = filling) });
}

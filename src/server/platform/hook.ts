import type { Context } from './context';

type Filling<Subject, Result, Given> = (context: Given, subject: Subject) => Promise<Result>;

export interface AreaHook<Subject, Result = void, Given = Context> {
  (context: Given, subject: Subject): Promise<Result>;
  fill: (filling: Filling<Subject, Result, Given>) => void;
}

/** What a lower area needs from a higher one, which fills it when it is loaded. It runs in the caller's transaction. */
export function defineHook<Subject, Result = void, Given = Context>(): AreaHook<Subject, Result, Given> {
  let filled: Filling<Subject, Result, Given> | undefined;
  const call: Filling<Subject, Result, Given> = (context, subject) => {
    if (!filled) throw new Error('A hook was called that no area has filled');
    return filled(context, subject);
  };
  return Object.assign(call, { fill: (filling: Filling<Subject, Result, Given>) => void (filled = filling) });
}

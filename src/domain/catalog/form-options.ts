import { sourceOf, type Question } from '@/domain/forms/question';
import type { Choices } from '@/domain/records/fields';
import { enums } from './enums';

/** The options that need no database: the question's own, or an enum's. */
export function fixedOptions(asked: Question): Choices {
  const { options = [], sourceName = '' } = asked;
  if (sourceOf(asked) === 'Enum') return (Object.hasOwn(enums, sourceName) && enums[sourceName]) || {};
  return sourceOf(asked) === 'CustomValues'
    ? Object.fromEntries(options.filter(Boolean).map((text) => [text, text]))
    : {};
}

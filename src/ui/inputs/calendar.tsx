import { Box, chakra, InputGroup, useFieldContext, type InputGroupProps } from '@chakra-ui/react';
import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import { readDate } from '@/domain/values/dates';

export const DATE_PLACEHOLDER = '年-月-日';

interface WithCalendarProps {
  text: string;
  onPick: (date: string) => void;
  children: InputGroupProps['children'];
}

/** Dates are typed as text, since a date input follows the browser's language. One lies unseen over the icon, for its calendar. */
export function WithCalendar({ text, onPick, children }: WithCalendarProps): ReactNode {
  const disabled = useFieldContext()?.disabled;
  const calendar = (
    <Box color="fg.muted">
      <CalendarDays size={16} />
      <chakra.input
        type="date"
        aria-hidden
        tabIndex={-1}
        disabled={disabled}
        min="1900-01-01"
        max="2199-12-31"
        position="absolute"
        inset={0}
        boxSize="full"
        opacity={0}
        cursor="pointer"
        value={readDate(text).value ?? ''}
        onClick={({ currentTarget }) => currentTarget.showPicker()}
        onChange={({ target }) => onPick(target.value)}
      />
    </Box>
  );
  return (
    <InputGroup endElement={calendar} endElementProps={{ px: 2 }} minW={0}>
      {children}
    </InputGroup>
  );
}

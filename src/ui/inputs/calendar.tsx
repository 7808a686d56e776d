import { Box, chakra, InputGroup, useFieldContext, type InputGroupProps } from '@chakra-ui/react';
import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import { readDate, readInstant } from '@/domain/values/dates';

export const DATE_PLACEHOLDER = '年-月-日';

interface WithCalendarProps {
  text: string;
  withTime?: boolean;
  onPick: (date: string) => void;
  children: InputGroupProps['children'];
}

/** Dates are typed as text, since a date input follows the browser's language. One lies unseen over the icon, for its calendar. */
export function WithCalendar({ text, withTime, onPick, children }: WithCalendarProps): ReactNode {
  const disabled = useFieldContext()?.disabled;
  const calendar = (
    <Box color="fg.muted">
      <CalendarDays size={16} />
      <chakra.input
        type={withTime ? 'datetime-local' : 'date'}
        aria-hidden
        tabIndex={-1}
        disabled={disabled}

        position="absolute"
        inset={0}
        boxSize="full"
        opacity={0}
        cursor="pointer"
        value={(withTime ? readInstant(text).value?.slice(0, 16) : readDate(text).value) ?? ''}
        onClick={({ currentTarget }) => currentTarget.showPicker()}
        onChange={({ target }) => onPick(target.value.replace('T', ' '))}
      />
    </Box>
  );
  return (
    <InputGroup endElement={calendar} endElementProps={{ px: 2 }} minW={0}>
      {children}
    </InputGroup>
  );
}

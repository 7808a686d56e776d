import { Input, type InputProps } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useSettled } from '../use-settled';
import { DATE_PLACEHOLDER, WithCalendar } from './calendar';

interface SearchInputProps extends Omit<InputProps, 'value' | 'onChange'> {
  value: string;
  onSearch: (text: string) => void;
}

/** Keeps its own text while someone types, and follows `value` when something else, such as 重置, changes it. */
export function SearchInput({ value, onSearch, ...props }: SearchInputProps): ReactNode {
  const [text, setText] = useState(value);
  const [known, setKnown] = useState({ value, sent: value });
  if (value !== known.value) {
    setKnown({ value, sent: value });
    if (value !== known.sent) setText(value);
  }
  const { onType, composition } = useSettled((settled) => {
    setKnown((old) => ({ ...old, sent: settled.trim() }));
    onSearch(settled.trim());
  });
  return (
    <Input
      autoComplete="off"
      {...props}
      {...composition}
      value={text}
      onChange={({ target }) => {
        setText(target.value);
        onType(target.value);
      }}
    />
  );
}

export function DateSearch(props: SearchInputProps): ReactNode {
  return (
    <WithCalendar text={props.value} onPick={props.onSearch}>
      <SearchInput placeholder={DATE_PLACEHOLDER} {...props} />
    </WithCalendar>
  );
}

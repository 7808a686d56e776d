import { Combobox, createListCollection } from '@chakra-ui/react';
import { useMemo, useState, type ReactNode } from 'react';
import { useSettled } from '../use-settled';

export interface Option {
  value: string;
  label: string;
}

export interface PickerProps {
  options: Option[];
  /** Left out, the picker empties itself after each choice, to add to a list. */
  chosen?: Option | null;
  onPick: (option: Option | null) => void;
  onSearch: (keyword: string) => void;
  placeholder?: string;
  label?: string;
}

const TRANSLATIONS = { triggerLabel: '展开选项', clearTriggerLabel: '清除' };

/** Its list is not portalled, since it would then open behind a dialog. */
export function ComboboxPicker({
  options,
  chosen,
  onPick,
  onSearch,
  placeholder = '输入名称或拼音查找',
  label,
}: PickerProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const { onType, composition } = useSettled(onSearch);
  const collection = useMemo(() => createListCollection({ items: options }), [options]);
  const type = (text: string | null): void => {
    setTyped(text);
    onType(text ?? '');
  };
  return (
    <Combobox.Root
      size="sm"
      openOnClick
      collection={collection}
      translations={TRANSLATIONS}
      positioning={{ strategy: 'fixed', hideWhenDetached: true }}
      selectionBehavior="preserve"
      inputBehavior="autohighlight"
      value={chosen ? [chosen.value] : []}
      inputValue={typed ?? chosen?.label ?? ''}
      onInputValueChange={({ inputValue, reason }) => reason === 'input-change' && type(inputValue)}
      onOpenChange={({ open }) => !open && type(null)}
      onValueChange={({ value }) => onPick(options.find((option) => option.value === value[0]) ?? null)}
    >
      <Combobox.Control>
        <Combobox.Input
          pe={chosen ? 16 : 9}
          textOverflow="ellipsis"
          placeholder={placeholder}
          aria-label={label}
          {...composition}
        />
        <Combobox.IndicatorGroup>
          <Combobox.ClearTrigger
            minW={6}
            minH={6}
            display={chosen ? 'inline-flex' : 'none'}
            alignItems="center"
            justifyContent="center"
          />
          <Combobox.Trigger minW={6} minH={6} />
        </Combobox.IndicatorGroup>
      </Combobox.Control>
      <Combobox.Positioner>
        <Combobox.Content maxH={64}>
          <Combobox.Empty>没有找到</Combobox.Empty>
          {options.map((option) => (
            <Combobox.Item key={option.value} item={option}>
              {option.label}
              <Combobox.ItemIndicator />
            </Combobox.Item>
          ))}
        </Combobox.Content>
      </Combobox.Positioner>
    </Combobox.Root>
  );
}

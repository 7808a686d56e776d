import { Box, Button, IconButton, Input, InputGroup, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { MapPin } from 'lucide-react';
import { useState, type ReactNode, type RefCallback } from 'react';
import { query } from '@/api/queries';
import { getPlaceSuggestion, type Place } from '@/domain/services/places';
import { RefusalNotice } from '../states';
import { useSettled } from '../use-settled';
import { useFormState } from './use-record-form';

interface PlaceInputProps {
  value: string;
  onChange: (text: string) => void;
  onBlur: () => void;
  ref: RefCallback<HTMLElement>;
}

/** An address that may be typed freely. Suggestions come by themselves; only the button says why there are none. */
export function PlaceInput({ value, onChange, onBlur, ref }: PlaceInputProps): ReactNode {
  const { record, form } = useFormState();
  const [search, setSearch] = useState<{ text: string; isAsked: boolean } | null>(null);
  const { onType, composition } = useSettled((text) => setSearch(text.trim() ? { text, isAsked: false } : null));
  const { data, error } = useQuery({
    ...query(getPlaceSuggestion, { query: search?.text.slice(0, 45) ?? '' }, { quiet: true }),
    enabled: search !== null,
  });
  const places = (search && data?.items.slice(0, 6)) ?? [];

  function pick({ name, address, location }: Place): void {
    onChange(address.includes(name) ? address : `${address} ${name}`.trim());
    if ('location' in record.fields) form.setValue('location', location ?? '');
    setSearch(null);
  }

  const finder = (
    <IconButton
      size="2xs"
      variant="ghost"
      aria-label="在地图上查找"
      onClick={() => setSearch({ text: value, isAsked: true })}
    >
      <MapPin />
    </IconButton>
  );
  return (
    <Stack width="full" gap={1}>
      <InputGroup endElement={finder}>
        <Input
          ref={ref}
          value={value}
          autoComplete="off"
          onBlur={onBlur}
          {...composition}
          onChange={({ target }) => {
            onChange(target.value);
            onType(target.value);
          }}
        />
      </InputGroup>
      {search?.isAsked && <RefusalNotice error={error} />}
      {search?.isAsked && data?.items.length === 0 && <Text color="fg.muted">地图上没有找到，可以直接填写。</Text>}
      {places.length > 0 && (
        <Box role="group" aria-label="提示" borderWidth={1} rounded="l2" p={1}>
          {places.map((place) => (
            <Button
              key={place.name + place.address + place.location}
              variant="ghost"
              colorPalette="gray"
              width="full"
              justifyContent="start"
              px={2}
              onClick={() => pick(place)}
            >
              <Span truncate>
                {place.name}{' '}
                <Span color="fg.muted" fontSize="xs" fontWeight="normal">
                  {place.address}
                </Span>
              </Span>
            </Button>
          ))}
        </Box>
      )}
    </Stack>
  );
}

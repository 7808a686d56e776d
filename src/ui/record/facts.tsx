import { Box, Button, Grid, Span, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { callsOf } from '@/domain/records/calls';
import { fieldOf, type Declaration, type FieldName } from '@/domain/records/declaration';
import { isSensitive, isWide } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { capitalAmount } from '@/domain/values/money';
import { Thumbnail } from '../inputs/image-input';
import { Panel } from '../page';
import { RichText } from '../rich-text/rich-text';
import { useShown } from '../use-record';
import { Blank, Money } from '../values';
import { useMay } from '../viewer';

interface FactProps {
  label: string;
  wide?: boolean;
  /** With nothing to show, a `FactGrid` leaves it out until asked. */
  children: ReactNode;
}

export function Fact({ label, wide, children }: FactProps): ReactNode {
  return (
    <Box data-blank={children ? undefined : ''} minW={0} gridColumn={wide ? '1 / -1' : undefined}>
      <Text as="dt" color="fg.muted" fontSize="xs" mb={0.5}>
        {label}
      </Text>
      <Box as="dd" overflowWrap="anywhere" whiteSpace="pre-wrap">
        {children || <Blank />}
      </Box>
    </Box>
  );
}

/** Facts decide for themselves whether they are empty, so the button finds them by their mark. */
export function FactGrid({ children }: { children: ReactNode }): ReactNode {
  const [showsBlank, setShowsBlank] = useState(false);
  return (
    <Box css={{ '&:not(:has([data-blank])) > button': { display: 'none' } }}>
      <Grid
        as="dl"
        templateColumns="repeat(auto-fill, minmax(max(135px, 30%), 1fr))"
        columnGap={5}
        rowGap={4}
        css={showsBlank ? undefined : { '& > [data-blank]': { display: 'none' } }}
      >
        {children}
      </Grid>
      <Button
        variant="plain"
        size="2xs"
        px={0}
        mt={2}
        mb={-2}
        color="fg.muted"
        fontWeight="normal"
        textDecoration="underline"
        textUnderlineOffset={3}
        _print={{ display: 'none' }}
        onClick={() => setShowsBlank(!showsBlank)}
      >
        {showsBlank ? '隐藏空白项' : '显示空白项'}
      </Button>
    </Box>
  );
}

export function WasBefore({ text }: { text: string }): ReactNode {
  return (
    <Span
      display="block"
      width="fit-content"
      mt={1}
      px={1.5}
      rounded="l1"
      bg="orange.subtle"
      color="orange.fg"
      fontSize="xs"
    >
      已修改，原为：{text || '（空）'}
    </Span>
  );
}

function Masked({ record, name, text }: { record: Declaration; name: string; text: string }): ReactNode {
  const { dto } = useShown(record);
  const may = useMay(record);
  const { data, mutate } = useMutation({
    mutationFn: () => request(callsOf(record).reveal, { id: dto.id, field: name }),
  });
  return (
    data ?? (
      <>
        {text}
        {may('Reveal') && (
          <Button variant="plain" size="2xs" title="查看会留下记录" onClick={() => mutate()}>
            查看
          </Button>
        )}
      </>
    )
  );
}

function DeclaredFact({ record, name }: { record: Declaration; name: string }): ReactNode {
  const { dto, changes } = useShown(record);
  const field = fieldOf(record, name);
  const value = dto[name];
  const text = formatField(field, value, dto.titles[name]);
  const change = changes.find((candidate) => candidate.field === name);
  let shown: ReactNode = text;
  if (text && isSensitive(field)) shown = <Masked key={dto.version} record={record} name={name} text={text} />;
  if (field.kind === 'richText' && typeof value === 'string' && value) shown = <RichText html={value} />;
  if (field.kind === 'image' && typeof value === 'string') shown = <Thumbnail fileId={value} alt={field.label} />;
  if (field.kind === 'money' && typeof value === 'number') {
    shown = (
      <>
        <Money yuan={value} fontWeight="semibold" fontSize="md" />
        <Span display="block" color="fg.muted" fontSize="xs">
          {capitalAmount(Math.round(value * 100))}
        </Span>
      </>
    );
  }
  return (
    <Fact label={field.label} wide={isWide(field)}>
      {change ? (
        <>
          {shown || <Blank />}
          <WasBefore text={change.from} />
        </>
      ) : (
        shown
      )}
    </Fact>
  );
}

/** A titled group of fields, which a form and a record page can share. */
export interface Section<D extends Declaration> {
  of: D;
  title: string;
  names: readonly FieldName<D>[];
}

interface FactsProps<D extends Declaration> extends Section<D> {
  /** More facts, after the named ones. */
  children?: ReactNode;
  /** A fact before the named ones. */
  lead?: ReactNode;
  actions?: ReactNode;
}

export function Facts<D extends Declaration>({
  of: record,
  title,
  names,
  children,
  lead,
  actions,
}: FactsProps<D>): ReactNode {
  return (
    <Panel title={title} actions={actions}>
      <FactGrid>
        {lead}
        {names.map((name) => (
          <DeclaredFact key={name} record={record} name={name} />
        ))}
        {children}
      </FactGrid>
    </Panel>
  );
}

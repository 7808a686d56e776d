import { Field, Input, SimpleGrid } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { EditorConfig } from '@/domain/rich-text/calls';
import { foldWidth } from '@/domain/values/reading';
import { readLink } from '@/domain/values/text';
import { Check, Labelled } from '../controls/controls';
import { Confirm } from '../modal';

interface DialogProps<Value> {
  onDone: (value: Value) => void;
  onClose: () => void;
}

/** An empty address takes the link off. */
export function LinkDialog({ href, onDone, onClose }: DialogProps<string | null> & { href?: string }): ReactNode {
  const [text, setText] = useState(href ?? '');
  const address = text.trim().replace(/^(?=[\w-]+(\.[\w-]+)+(\/|$))/, 'https://');
  function apply(): void {
    const { value, error } = readLink(address);
    if (address && error) throw new Error(`网址${error}`);
    onDone(value ?? null);
  }
  return (
    <Confirm title="链接" label="确定" size="sm" action={apply} onClose={onClose}>
      <Labelled label="网址" hint={href && '清空后确定，即可去掉链接'}>
        <Input value={text} placeholder="https://" onChange={({ target }) => setText(target.value)} />
      </Labelled>
    </Confirm>
  );
}

export function DescriptionDialog({ alt, onDone, onClose }: DialogProps<string> & { alt: string }): ReactNode {
  const [text, setText] = useState(alt);
  return (
    <Confirm title="图片说明" label="确定" size="sm" action={() => onDone(text.trim())} onClose={onClose}>
      <Labelled label="图片里是什么" hint="读屏软件会把它读给看不见图片的人">
        <Input value={text} maxLength={200} onChange={({ target }) => setText(target.value)} />
      </Labelled>
    </Confirm>
  );
}

type NewTable = { rows: string; columns: string; includeHeaders: { rows: boolean; columns: boolean } };

export function TableDialog({
  limits,
  onDone,
  onClose,
}: DialogProps<NewTable> & { limits: EditorConfig['table'] }): ReactNode {
  const [size, setSize] = useState({ rows: String(limits.defaultRows), columns: String(limits.defaultColumns) });
  const [hasHeader, setHeader] = useState(true);
  function read(text: string, label: string, most: number): string {
    const count = Number(foldWidth(text));
    if (!Number.isInteger(count) || count < 1 || count > most) throw new Error(`${label}应是 1 到 ${most} 的整数`);
    return String(count);
  }
  const insert = (): void =>
    onDone({
      rows: read(size.rows, '行数', limits.maxRows),
      columns: read(size.columns, '列数', limits.maxColumns),
      includeHeaders: { rows: hasHeader, columns: false },
    });
  const input = (name: keyof typeof size, label: string): ReactNode => (
    <Labelled label={label}>
      <Input
        inputMode="numeric"
        value={size[name]}
        onChange={({ target }) => setSize({ ...size, [name]: target.value })}
      />
    </Labelled>
  );
  return (
    <Confirm title="插入表格" label="插入" size="sm" action={insert} onClose={onClose}>
      <SimpleGrid columns={2} gap={4}>
        {input('rows', '行数')}
        {input('columns', '列数')}
      </SimpleGrid>
      <Field.Root>
        <Check checked={hasHeader} onChange={setHeader}>
          第一行是表头
        </Check>
      </Field.Root>
    </Confirm>
  );
}

import type { ComponentProps, ReactNode } from 'react';
import { fieldOf } from '@/domain/records/declaration';
import { RowsGrid } from './preview';
import { TableDialog } from './table-dialog';

type TemplateDialogProps = Omit<ComponentProps<typeof TableDialog>, 'verb' | 'children' | 'input'> & { input: object };

/** Takes another system's blank template, so that files for it have its columns. */
export const TemplateDialog = (props: TemplateDialogProps): ReactNode => (
  <TableDialog {...props} verb="保存模板">
    {({ columns }) => (
      <RowsGrid
        label="模板的列"
        headers={['列', '模板的表头', '填入']}
        rows={columns.map(({ header, field }, index) => [
          index + 1,
          header,
          field ? fieldOf(props.of, field).label : '（留空）',
        ])}
      />
    )}
  </TableDialog>
);
